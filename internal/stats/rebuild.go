package stats

import (
	"context"
	"errors"
	"maps"

	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/match"
)

// Retract takes the standings of a result that are marked Removed out of their
// players' statistics and off the boards. Like Ban and Delete, it is safe to
// repeat, which is how one that failed half way is finished.
func (s *Service) Retract(ctx context.Context, result match.Result) error {
	outcomes, err := s.outcomes(ctx, result)
	if err != nil {
		return err
	}
	for _, o := range outcomes {
		if !o.Standing.Removed {
			continue
		}
		if err := s.addToHistory(ctx, o); err != nil {
			return err
		}
		if err := s.rebuild(ctx, o.Standing.ID, func(*Career) {}); err != nil {
			return err
		}
	}
	return nil
}

// Ban takes a player off every board, or puts them back.
func (s *Service) Ban(ctx context.Context, playerID string, banned bool) error {
	return s.rebuild(ctx, playerID, func(c *Career) { c.Banned = banned })
}

// Delete takes a player off every board and erases their history.
func (s *Service) Delete(ctx context.Context, playerID string) error {
	if err := s.rebuild(ctx, playerID, func(c *Career) { *c = Career{Deleted: true} }); err != nil {
		return err
	}
	return s.forget(ctx, playerID)
}

func (s *Service) forget(ctx context.Context, playerID string) error {
	return s.store.ExpireRanking(ctx, historyOf(playerID), s.store.Now())
}

// rebuild recounts a career from its history, applies change, and rewrites the
// player's place on every board that they have been on.
func (s *Service) rebuild(ctx context.Context, playerID string, change func(*Career)) error {
	var history []Outcome
	c, version, err := s.careers.Update(ctx, playerID, func(c *Career, _ bool) (err error) {
		if history, err = s.readWholeHistory(ctx, playerID, failOnUnreadable); err != nil {
			return err
		}
		change(c)
		if !c.Deleted {
			c.refold(history)
		}
		return nil
	})
	if err != nil {
		return err
	}

	before, after := possibleMarks(history), marks{}
	for _, old := range before {
		for board := range old {
			after[board] = leaderboard.Mark{}
		}
	}
	if !c.Banned && !c.Deleted {
		maps.Copy(after, allMarks(history))
	}
	err = s.post(ctx, playerID, after, version)
	for _, old := range before {
		err = errors.Join(err, s.release(ctx, playerID, old, after))
	}

	games := map[string]bool{}
	for board := range after {
		games[board.Game] = true
	}
	for game := range games {
		s.boards.Announce(ctx, game)
	}
	return err
}

// possibleMarks returns all that the boards could be holding for a history: its
// best, and what each removed outcome may have put there before it was removed.
func possibleMarks(history []Outcome) []marks {
	possible := []marks{allMarks(history)}
	for _, o := range history {
		if o.Standing.Removed {
			o.Standing.Removed, o.Unranked = false, ""
			possible = append(possible, allMarks([]Outcome{o}))
		}
	}
	return possible
}

// allMarks returns the best that a history puts on each board.
func allMarks(history []Outcome) marks {
	var c Career
	c.refold(history)
	all := marks{}
	for game, stats := range c.Games {
		maps.Copy(all, stats.marks(game))
	}
	for _, o := range history {
		for board, mark := range o.dealMarks() {
			if mark.Beats(all[board]) {
				all[board] = mark
			}
		}
	}
	return all
}
