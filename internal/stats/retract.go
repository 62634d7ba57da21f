package stats

import (
	"context"
	"maps"

	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/match"
)

// Retract takes the standings of a result that are marked Removed out of their
// players' statistics and off the boards. It is safe to repeat, which is how one
// that failed half way is finished.
func (s *Service) Retract(ctx context.Context, result match.Result) error {
	outcomes, err := s.outcomes(ctx, result)
	if err != nil {
		return err
	}
	defer s.boards.Announce(ctx, result.Spec.Game())
	for _, o := range outcomes {
		if !o.Standing.Removed {
			continue
		}
		if err := s.retract(ctx, o); err != nil {
			return err
		}
	}
	return nil
}

// retract recounts a career from its history, and rewrites the player's place on the
// boards that a removed outcome may have changed.
func (s *Service) retract(ctx context.Context, o Outcome) error {
	id := o.Standing.ID
	if err := s.addToHistory(ctx, o); err != nil {
		return err
	}
	var history []Outcome
	c, version, err := s.careers.Update(ctx, id, func(c *Career, _ bool) (err error) {
		if c.Deleted {
			return nil
		}
		history, err = s.readWholeHistory(ctx, id, failOnUnreadable)
		c.refold(history)
		return err
	})
	if err != nil {
		return err
	}

	before, after := allMarks([]Outcome{o.unremoved()}), marks{}
	if !c.hidden() {
		after = allMarks(history)
	}
	affected := c.Games[o.Game].marks(o.Game)
	maps.Copy(affected, before)
	err = eachMark(affected, func(b leaderboard.Board, old leaderboard.Mark) error {
		if mark, stays := after[b]; stays {
			return s.restore(ctx, b, id, mark, version)
		}
		return s.withdraw(ctx, b, id, old, version)
	})
	if err != nil {
		return err
	}
	return s.release(ctx, id, before, after)
}

// unremoved returns the outcome as it may have counted before an operator removed it.
func (o Outcome) unremoved() Outcome {
	if o.Standing.Removed {
		o.Standing.Removed, o.Unranked = false, ""
	}
	return o
}

// allMarks returns the best that a history puts on each board.
func allMarks(history []Outcome) marks {
	var c Career
	c.refold(history)
	all := dealMarks(history)
	maps.Copy(all, c.marks())
	return all
}

// dealMarks returns the best that a history puts on the boards that are about deals.
func dealMarks(history []Outcome) marks {
	best := marks{}
	for _, o := range history {
		for board, mark := range o.dealMarks() {
			if mark.Beats(best[board]) {
				best[board] = mark
			}
		}
	}
	return best
}
