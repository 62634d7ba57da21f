// Package schedule makes a backup every day, on one of the nodes that have a folder for it.
//
// One record says when the next attempt is due. A node claims an attempt by moving that
// time on, and keeps moving it while it works. So the same field is the lease, the delay
// before a retry and the daily timer, and none of them is lost in a restart.
package schedule

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/telemetry"
)

const (
	interval   = 24 * time.Hour
	firstRetry = time.Minute // doubling with each attempt
	lastRetry  = time.Hour
	// overdueAfter leaves time for a backup to be written, and for a retry.
	overdueAfter = interval + 2*time.Hour
	// abandonedAfter is how long an attempt may be due before the site is taken to want no more backups.
	abandonedAfter = 7 * interval

	recordID = "schedule"
)

// state is the stored record.
type state struct {
	// SiteID is in the name of each file, so that no other site prunes it. That includes
	// the empty site which starts on the same folder after this one's store is lost.
	SiteID    string    `json:"siteId"`
	CreatedAt time.Time `json:"createdAt"`
	NextAt    time.Time `json:"nextAt"`

	LastAt    time.Time `json:"lastAt,omitzero"` // when the latest good backup began
	LastBytes int64     `json:"lastBytes,omitzero"`

	Attempts int    `json:"attempts,omitzero"` // begun since then
	Claim    string `json:"claim,omitzero"`    // identifies the attempt under way
	Failure  string `json:"failure,omitzero"`
}

// due also holds for a time that only a clock which was wrong could have set.
func (s *state) due(now time.Time) bool {
	return !now.Before(s.NextAt) || s.NextAt.Sub(now) > overdueAfter
}

// postpone sets when to try again if the attempt under way is not heard of any more.
func (s *state) postpone(now time.Time) {
	delay := firstRetry
	for n := 1; n < s.Attempts && delay < lastRetry; n++ {
		delay *= 2
	}
	s.NextAt = now.Add(min(delay, lastRetry))
}

// Schedule is a site's daily backups, as one node sees them.
type Schedule struct {
	now       func() time.Time
	states    store.Table[state]
	telemetry *telemetry.Telemetry
}

// New returns a Schedule. A node that has a folder for backups calls [Schedule.Run].
func New(st store.Store, t *telemetry.Telemetry) *Schedule {
	return &Schedule{now: st.Now, states: store.Table[state]{Records: st, Format: keys.Backup}, telemetry: t}
}

// Status says how the site's backups are going, whichever node makes them. It is nil if none does.
func (s *Schedule) Status(ctx context.Context) (*wire.Backup, error) {
	st, _, err := s.states.Get(ctx, recordID)
	now := s.now()
	switch {
	case errors.Is(err, store.ErrNotFound):
		return nil, nil
	case err != nil:
		return nil, err
	case now.Sub(st.NextAt) > abandonedAfter:
		return nil, nil
	}
	status := &wire.Backup{Failure: wire.OrNull(st.Failure), Overdue: now.Sub(st.CreatedAt) > overdueAfter}
	if !st.LastAt.IsZero() {
		age := max(now.Sub(st.LastAt), 0)
		status.Last = &wire.LastBackup{At: st.LastAt.UnixMilli(), AgeS: int64(age.Seconds()), Bytes: st.LastBytes}
		status.Overdue = age > overdueAfter
	}
	return status, nil
}

// claim begins an attempt if one is due, and reports whether it has. A node that is starting
// does not wait for the next day if its folder has no backup, as when it was given another.
func (s *Schedule) claim(ctx context.Context, into Folder, starting bool) (state, bool, error) {
	claim := rand.Text()
	st, _, err := s.states.Update(ctx, recordID, func(st *state, exists bool) error {
		now := s.now()
		missing := starting && st.Attempts == 0 && !into.hasBackup(st.SiteID)
		if !st.due(now) && !missing {
			return store.ErrUnchanged
		}
		if !exists {
			st.SiteID, st.CreatedAt = strings.ToLower(rand.Text()[:8]), now
		}
		if st.Claim != "" {
			st.Failure = "the server stopped without warning while it was making a backup"
		}
		st.Claim = claim
		st.Attempts++
		st.postpone(now)
		return nil
	})
	return st, err == nil && st.Claim == claim, err
}

var errTakenOver = errors.New("another node has taken over the backup")

// update changes the record, unless another attempt has been claimed since.
func (s *Schedule) update(ctx context.Context, claim string, change func(*state)) error {
	_, _, err := s.states.Update(ctx, recordID, func(st *state, _ bool) error {
		if st.Claim != claim {
			return errTakenOver
		}
		change(st)
		return nil
	})
	return err
}
