package reports

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
)

// These bound what one player reports.
const (
	maxPerHour = 10
	maxFilings = 200 // the oldest is withdrawn to make room
)

// filing says where one of a reporter's reports is. It is written first, so that their deletion finds them all.
type filing struct {
	PlayerID string    `json:"playerId"`
	At       time.Time `json:"at"`
}

// noteFiling adds to a reporter's filings, which are latest first, within their rate limit.
func (q *Queue) noteFiling(ctx context.Context, reporterID string, f filing) error {
	_, _, err := q.filings.Update(ctx, reporterID, func(all *[]filing, _ bool) error {
		if len(*all) >= maxPerHour && f.At.Sub((*all)[maxPerHour-1].At) < time.Hour {
			return refusal.New(refusal.RateLimited, "Too many reports: the limit is %d an hour. Try again later.", maxPerHour)
		}
		var oldest []filing
		*all = slices.Insert(*all, 0, f)
		if len(*all) > maxFilings {
			*all, oldest = (*all)[:maxFilings], (*all)[maxFilings:]
		}
		return q.withdraw(ctx, reporterID, oldest)
	})
	return err
}

func (q *Queue) readFilings(ctx context.Context, reporterID string) ([]filing, error) {
	all, _, err := q.filings.Get(ctx, reporterID)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return all, err
}

// By returns the reports that a player has made, by whom they are about.
func (q *Queue) By(ctx context.Context, reporterID string) ([]Case, error) {
	all, err := q.readFilings(ctx, reporterID)
	if err != nil || len(all) == 0 {
		return nil, err
	}
	var ids []string
	for _, f := range all {
		if !slices.Contains(ids, f.PlayerID) {
			ids = append(ids, f.PlayerID)
		}
	}
	files, err := q.files.GetMany(ctx, ids)
	var cases []Case
	for _, id := range ids {
		if own := files[id].by(reporterID); len(own) > 0 {
			cases = append(cases, Case{id, own})
		}
	}
	return cases, err
}

func (q *Queue) withdrawAll(ctx context.Context, reporterID string) error {
	all, err := q.readFilings(ctx, reporterID)
	if err != nil || len(all) == 0 {
		return err
	}
	if err := q.withdraw(ctx, reporterID, all); err != nil {
		return err
	}
	_, err = q.filings.Remove(ctx, reporterID)
	return err
}

func (q *Queue) withdraw(ctx context.Context, reporterID string, filings []filing) error {
	const inFlight = 32
	var g errgroup.Group
	g.SetLimit(inFlight)
	for _, filed := range filings {
		g.Go(func() error {
			return q.update(ctx, filed.PlayerID, func(f *file) error { return f.withdraw(reporterID, filed.At) })
		})
	}
	return g.Wait()
}
