package stats

import (
	"context"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/match"
)

// Without is [match.Result.Without], with the others rated as if the removed had not raced.
// It starts from the skills that they had at the time.
func Without(result match.Result, racerIDs []string) match.Result {
	result = result.Without(racerIDs)
	placed := result.Without(nil).RatedPlaces()
	if slices.ContainsFunc(racerIDs, func(id string) bool { return placed[id] > 0 }) {
		rerate(&result)
	}
	return result
}

// Amend takes one step towards counting a result that has changed since it was recorded,
// and reports whether more are left. A step reads one page of each racer's history.
// Any number of nodes may take steps at once, and an older revision changes nothing.
func (s *Service) Amend(ctx context.Context, result match.Result) (more bool, err error) {
	const inFlight = 16
	outcomes, err := s.outcomes(ctx, result)
	if err != nil {
		return false, err
	}
	defer s.boards.Announce(ctx, result.Spec.Game())
	var unfinished atomic.Bool
	var g errgroup.Group
	g.SetLimit(inFlight)
	for _, o := range outcomes {
		o.Revision = result.Revision
		g.Go(func() error {
			if err := s.beginRecount(ctx, o); err != nil {
				return err
			}
			done, err := s.continueRecount(ctx, o.Standing.ID)
			if !done {
				unfinished.Store(true)
			}
			return err
		})
	}
	err = g.Wait()
	return unfinished.Load(), err
}

// beginRecount starts a player's recount afresh, unless it or their history has the outcome already.
func (s *Service) beginRecount(ctx context.Context, o Outcome) error {
	stored, _, err := s.readLine(ctx, o)
	if err != nil || stored.Revision >= o.Revision {
		return err
	}
	if stored.RaceID != "" {
		o.LocalDay = stored.LocalDay // they may have changed their time zone since
	}
	_, _, err = s.careers.Update(ctx, o.Standing.ID, func(c *Career, _ bool) error {
		var amended []Outcome
		if c.Recount != nil {
			amended = c.Recount.Amended
		}
		if c.Deleted || slices.ContainsFunc(amended, func(a Outcome) bool { return a.RaceID == o.RaceID && a.Revision >= o.Revision }) {
			return store.ErrUnchanged
		}
		amended = slices.DeleteFunc(amended, func(a Outcome) bool { return a.RaceID == o.RaceID })
		c.Recount = &Recount{Amended: append(amended, o)}
		return nil
	})
	return err
}

// readLine returns what a player's history has for an outcome's race, and its encoding, or zero values.
func (s *Service) readLine(ctx context.Context, o Outcome) (Outcome, []byte, error) {
	found, err := s.store.Ranks(ctx, historyOf(o.Standing.ID), []string{o.RaceID})
	if err != nil || len(found) == 0 {
		return Outcome{}, nil, err
	}
	stored, err := store.Decode[Outcome](keys.History, found[0].Data)
	return stored, found[0].Data, err
}

// replaceLine puts an amended outcome in its player's history. It outranks the original,
// however late some node repeats that, and keeps any fields that a newer release gave it.
func (s *Service) replaceLine(ctx context.Context, o Outcome) error {
	_, data, err := s.readLine(ctx, o)
	if err != nil {
		return err
	}
	if data == nil {
		data, err = store.Encode(keys.History, o)
	} else {
		data, err = store.Rewrite(keys.History, data, o)
	}
	if err != nil {
		return err
	}
	// Version 1 is a removal by a release that had no revisions.
	return s.store.SetRank(ctx, historyOf(o.Standing.ID), o.line(data), store.Version(o.Revision+1))
}
