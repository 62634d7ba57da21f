// Package reports is the moderators' queue: players' reports and the server's own flags,
// grouped by the player whom they are about.
//
// Each player's reports are one record. The queue is a ranking of those with open ones,
// written under that record's version so that an older copy cannot land last.
package reports

import (
	"context"
	"errors"
	"slices"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/telemetry"
)

// maxQueued is how many players reports can put in the queue. A flag always gets in.
const maxQueued = 1000

// Queue keeps reports.
type Queue struct {
	store     store.Store
	telemetry *telemetry.Telemetry
	files     store.Table[file]
	filings   store.Table[[]filing]
}

// NewQueue returns the reports kept in s.
func NewQueue(s store.Store, t *telemetry.Telemetry) *Queue {
	return &Queue{
		store:     s,
		telemetry: t,
		files:     store.Table[file]{Records: s, Format: keys.Reports},
		filings:   store.Table[[]filing]{Records: s, Format: keys.Filed},
	}
}

// Add files a player's report about another. A repeat counts once, even after a dismissal.
func (q *Queue) Add(ctx context.Context, playerID string, r Report) error {
	r.At = q.store.Now()
	// A trial comes first, so that a repeat or a refusal spends none of the reporter's limit.
	trial, err := q.read(ctx, playerID)
	if err != nil {
		return err
	}
	if len(trial.open()) == 0 {
		if err := q.checkRoom(ctx); err != nil {
			return err
		}
	}
	if err = trial.add(r); err == nil {
		err = q.noteFiling(ctx, r.ByID, filing{PlayerID: playerID, At: r.At})
	}
	if err != nil && !errors.Is(err, store.ErrUnchanged) {
		return err
	}
	return q.update(ctx, playerID, func(f *file) error { return f.add(r) })
}

func (q *Queue) checkRoom(ctx context.Context) error {
	queued, err := q.Len(ctx)
	if err == nil && queued >= maxQueued {
		err = refusal.New(refusal.RateLimited, "The moderators have %d players to look at, which is the limit. Try again later.", maxQueued)
	}
	return err
}

// Flag files the server's own report, in place of its last one if that is still open. It is
// ignored if a moderator has dismissed a flag that named any of the same races.
func (q *Queue) Flag(ctx context.Context, playerID string, r Report) error {
	r.At = q.store.Now()
	return q.update(ctx, playerID, func(f *file) error { return f.flag(r) })
}

// Dismiss closes a player's open reports, which takes them out of the queue.
func (q *Queue) Dismiss(ctx context.Context, playerID string) error {
	return q.update(ctx, playerID, (*file).dismiss)
}

// Reopen undoes a player's last dismissal.
func (q *Queue) Reopen(ctx context.Context, playerID string) error {
	return q.update(ctx, playerID, (*file).reopen)
}

// About returns the reports that are kept about a player, latest first.
func (q *Queue) About(ctx context.Context, playerID string) ([]Report, error) {
	return q.read(ctx, playerID)
}

// Case is one or more reports about a player, latest first.
type Case struct {
	PlayerID string
	Reports  []Report
}

// Cases returns the open reports of part of the queue, latest first, and its length.
func (q *Queue) Cases(ctx context.Context, from, limit int) ([]Case, int, error) {
	members, size, err := q.store.Range(ctx, keys.ReportedPlayers, from, limit)
	if err != nil || len(members) == 0 {
		return nil, size, err
	}
	ids := store.Members(members)
	files, err := q.files.GetReadable(ctx, ids, func(_ string, err error) { q.telemetry.Skipped(err) })
	var cases []Case
	for _, id := range ids {
		if open := files[id].open(); len(open) > 0 {
			cases = append(cases, Case{id, open})
		}
	}
	return cases, size, err
}

// Len returns how many players have open reports.
func (q *Queue) Len(ctx context.Context) (int, error) {
	_, size, err := q.store.Range(ctx, keys.ReportedPlayers, 0, 1)
	return size, err
}

// Forget erases the reports about a player, and those that they made. It is idempotent.
func (q *Queue) Forget(ctx context.Context, playerID string) error {
	if err := q.withdrawAll(ctx, playerID); err != nil {
		return err
	}
	err := q.update(ctx, playerID, func(f *file) error {
		if len(*f) == 0 {
			return store.ErrUnchanged
		}
		*f = slices.Delete(*f, 0, len(*f))
		return nil
	})
	if err == nil {
		_, err = q.files.Remove(ctx, playerID)
	}
	return err
}

func (q *Queue) read(ctx context.Context, playerID string) (file, error) {
	f, _, err := q.files.Get(ctx, playerID)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return f, err
}

// update changes a player's file, and then their place in the queue. It does that even
// if the file was unchanged, so that a retry finishes what a failure left.
func (q *Queue) update(ctx context.Context, playerID string, change func(*file) error) error {
	f, version, err := q.files.Update(ctx, playerID, func(f *file, _ bool) error { return change(f) })
	if err != nil || version == 0 {
		return err
	}
	open := f.open()
	if len(open) == 0 {
		return q.store.RemoveRank(ctx, keys.ReportedPlayers, playerID, version)
	}
	return q.store.SetRank(ctx, keys.ReportedPlayers, store.Ranked{Member: playerID, Score: -open[0].At.UnixMilli()}, version)
}
