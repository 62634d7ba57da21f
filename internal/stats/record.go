package stats

import (
	"context"
	"errors"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/store/retention"
	"github.com/impatience-race/impatience/match"
)

// Record counts a result for everyone in it. It is safe to repeat, at once or later.
func (s *Service) Record(ctx context.Context, result match.Result) error {
	if !result.Spec.Mode.Timed() {
		// The log was made to outlast a race left open for months.
		if err := retention.Renew(ctx, s.store, result.Spec.ID); err != nil {
			return err
		}
	}
	outcomes, err := s.outcomes(ctx, result)
	if err != nil || len(outcomes) == 0 {
		return err
	}
	defer s.boards.Announce(ctx, result.Spec.Game())
	var g errgroup.Group
	for _, o := range outcomes {
		var rivals []string
		for _, other := range outcomes {
			if other.Standing.ID != o.Standing.ID {
				rivals = append(rivals, other.Standing.ID)
			}
		}
		g.Go(func() error { return s.recordOutcome(ctx, o, rivals) })
	}
	return g.Wait()
}

// outcomes returns the lines of history that a result makes: none for practice,
// bots, racers who never saw their cards, or players who have deleted themselves.
func (s *Service) outcomes(ctx context.Context, result match.Result) ([]Outcome, error) {
	if result.Spec.Mode == match.ModePractice {
		return nil, nil
	}
	accounts, err := s.players.GetMany(ctx, result.Spec.PlayerIDs())
	if err != nil {
		return nil, err
	}
	var outcomes []Outcome
	for _, standing := range result.Standings {
		if account, ok := accounts[standing.ID]; ok && wasDealt(result, standing) {
			outcomes = append(outcomes, newOutcome(result, standing, account.Zone()))
		}
	}
	return outcomes, nil
}

func (s *Service) recordOutcome(ctx context.Context, o Outcome, rivals []string) error {
	id := o.Standing.ID
	if err := s.addToHistory(ctx, o); err != nil {
		return err
	}
	c, version, err := s.careers.Update(ctx, id, func(c *Career, _ bool) error {
		if c.Deleted {
			return store.ErrUnchanged
		}
		before := c.Games[o.Game].marks(o.Game)
		known := !slices.ContainsFunc(rivals, func(id string) bool { return !slices.Contains(c.Rivals, id) })
		c.addRivals(rivals)
		if err := s.catchUp(ctx, id, c); err != nil && (known || !errors.Is(err, store.ErrUnchanged)) {
			return err
		}
		// Once the career is saved nothing says which best was beaten, so that one goes first.
		return s.release(ctx, id, before, c.Games[o.Game].marks(o.Game))
	})
	switch {
	case err != nil:
		return err
	case c.Deleted && !c.Sweeping():
		return s.forget(ctx, id)
	case c.hidden():
		return nil
	}

	changed := c.Games[o.Game].marks(o.Game)
	maps.DeleteFunc(changed, func(b leaderboard.Board, m leaderboard.Mark) bool {
		return m.RaceID != o.RaceID && (b.Kind == leaderboard.Fastest || !o.rated() && !o.Victory)
	})
	if err := s.addDealMarks(ctx, o, changed); err != nil {
		return err
	}
	return s.post(ctx, id, changed, version)
}

// addDealMarks adds to changed those of an outcome's deal marks that are the player's best.
func (s *Service) addDealMarks(ctx context.Context, o Outcome, changed marks) error {
	// An operator may have removed the result since this node read it.
	stored, err := s.store.Ranks(ctx, historyOf(o.Standing.ID), []string{o.RaceID})
	if err != nil || len(stored) == 0 {
		return err
	}
	if o, err = store.Decode[Outcome](keys.History, stored[0].Data); err != nil {
		return err
	}
	for board, mark := range o.dealMarks() {
		best, err := s.isBest(ctx, board, o.Standing.ID, mark)
		if err != nil {
			return err
		}
		if best {
			changed[board] = mark
		}
	}
	return nil
}

// isBest reports whether a board of times has nothing better from the player than mark.
func (s *Service) isBest(ctx context.Context, b leaderboard.Board, playerID string, mark leaderboard.Mark) (bool, error) {
	old, err := s.boards.Find(ctx, b, playerID)
	return len(old) == 0 || !old[0].Beats(mark), err
}

// post writes a player's changed marks, and keeps the moves that they link to.
func (s *Service) post(ctx context.Context, playerID string, changed marks, v store.Version) error {
	return eachMark(changed, func(board leaderboard.Board, mark leaderboard.Mark) error {
		if err := s.boards.Post(ctx, board, playerID, mark, v); err != nil {
			return err
		}
		return s.retain(ctx, board, playerID, mark)
	})
}

// eachMark calls do for every mark, several at a time, and returns the first error.
func eachMark(all marks, do func(leaderboard.Board, leaderboard.Mark) error) error {
	const inFlight = 64
	var g errgroup.Group
	g.SetLimit(inFlight)
	for board, mark := range all {
		g.Go(func() error { return do(board, mark) })
	}
	return g.Wait()
}

// holds reports whether a board keeps a race's moves for as long as its time links
// to them. A week's board need not, being shorter-lived than any moves.
func holds(b leaderboard.Board) bool {
	return b.Kind == leaderboard.Daily || b.Kind == leaderboard.Fastest && b.Week == ""
}

func holder(b leaderboard.Board, playerID string) string { return string(b.Kind) + "/" + playerID }

// release lets go of the moves that a player's marks linked to before, and do not after.
func (s *Service) release(ctx context.Context, playerID string, before, after marks) error {
	for board, old := range before {
		if holds(board) && old.RaceID != after[board].RaceID {
			if err := retention.Release(ctx, s.store, old.RaceID, holder(board, playerID)); err != nil {
				return err
			}
		}
	}
	return nil
}

// retain keeps the moves that a mark links to.
func (s *Service) retain(ctx context.Context, b leaderboard.Board, playerID string, mark leaderboard.Mark) error {
	switch {
	case holds(b):
		return retention.Hold(ctx, s.store, mark.RaceID, holder(b, playerID))
	case b.Kind == leaderboard.Deal && mark.Unranked:
		// A later attempt has prolonged the board's life, so prolong its leaders' too.
		const leaders = 50
		page, err := s.boards.Read(ctx, b, leaderboard.Query{Limit: leaders})
		for _, e := range page.Entries {
			err = errors.Join(err, retention.Renew(ctx, s.store, e.RaceID))
		}
		return err
	}
	return nil
}
