package stats

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/retention"
)

// Recount is the progress of folding a history again after some of its lines have changed.
// It goes a page at a time, oldest first, and the career keeps its statistics until the end.
type Recount struct {
	Amended []Outcome `json:"amended"` // the lines as they are to be
	Tally   Career    `json:"tally"`   // the fold so far
	// Best is the runs so far that lead on the boards of the amended races' deals.
	Best []Outcome `json:"best,omitzero"`
}

// continueRecount takes the next step of a player's recount, and reports whether none is left.
func (s *Service) continueRecount(ctx context.Context, playerID string) (done bool, err error) {
	var folded bool
	c, version, err := s.careers.Update(ctx, playerID, func(c *Career, _ bool) (err error) {
		if c.Recount == nil || c.Deleted {
			return store.ErrUnchanged
		}
		folded, err = s.foldPage(ctx, playerID, c)
		return err
	})
	switch {
	case err != nil:
		return false, err
	case c.Deleted && !c.Sweeping():
		return true, s.forget(ctx, playerID) // this step may have written to their history
	case c.Recount == nil || c.Deleted:
		return true, nil
	case !folded:
		return false, nil
	}
	if err := s.repost(ctx, playerID, c, version); err != nil {
		return false, err
	}
	// If a race or a ban has come in between, the boards are written once more.
	c, _, err = s.careers.Update(ctx, playerID, func(c *Career, _ bool) error {
		switch _, latest, err := s.careers.Get(ctx, playerID); {
		case err != nil:
			return err
		case latest != version:
			return store.ErrUnchanged
		}
		c.Recount = nil
		return nil
	})
	return err == nil && c.Recount == nil, err
}

// foldPage adds a page of history to a career's recount. After the last one it gives the career
// the new statistics, and reports true. It returns [store.ErrUnchanged] if there was nothing to add.
func (s *Service) foldPage(ctx context.Context, playerID string, c *Career) (folded bool, err error) {
	r := c.Recount
	if r.Tally.Folded == 0 {
		for _, o := range r.Amended {
			if err := s.replaceLine(ctx, o); err != nil {
				return false, err
			}
		}
	}
	page, size, err := s.readAfter(ctx, playerID, r.Tally)
	switch {
	case errors.Is(err, errReordered):
		c.Recount = &Recount{Amended: r.Amended}
		return false, nil
	case err != nil:
		return false, err
	case len(page) == 0:
		return r.Tally.Folded == size, store.ErrUnchanged
	}
	r.add(page)
	if r.Tally.Folded < size {
		return false, nil
	}
	c.adopt(r.Tally)
	return true, nil
}

var errReordered = errors.New("a race was settled out of order")

// readAfter returns, newest first, a page of the oldest lines that a fold lacks, and the size of
// the history. It returns none if a race ends while it reads, since that shifts the pages.
func (s *Service) readAfter(ctx context.Context, playerID string, fold Career) ([]Outcome, int, error) {
	_, size, err := s.store.Range(ctx, historyOf(playerID), 0, 1)
	if err != nil {
		return nil, 0, err
	}
	lacking := max(size-fold.Folded, 0)
	count := min(lacking, historyPage)
	page, sizeNow, err := s.readHistory(ctx, playerID, lacking-count, count+1, failOnUnreadable)
	switch {
	case err != nil || sizeNow != size:
		return nil, sizeNow, err
	case size < fold.Folded || fold.Folded > 0 && page[count].RaceID != fold.Newest:
		return nil, size, errReordered
	}
	return page[:count], size, nil
}

func (r *Recount) add(page []Outcome) {
	for _, o := range slices.Backward(page) {
		r.Tally.add(o)
		if slices.ContainsFunc(r.Amended, func(amended Outcome) bool { return amended.DealCode == o.DealCode }) {
			r.Best = append(r.Best, o)
		}
	}
	leads := map[string]bool{}
	for _, mark := range dealMarks(r.Best) {
		leads[mark.RaceID] = true
	}
	r.Best = slices.DeleteFunc(r.Best, func(o Outcome) bool { return !leads[o.RaceID] })
}

// repost rewrites a recounted player's place on every board that the amended races could have changed.
func (s *Service) repost(ctx context.Context, playerID string, c Career, v store.Version) error {
	affected, after := marks{}, marks{}
	for _, o := range c.Recount.Amended {
		maps.Copy(affected, c.Games[o.Game].marks(o.Game))
		maps.Copy(affected, o.possibleMarks())
	}
	if !c.hidden() {
		after = dealMarks(c.Recount.Best)
		maps.Copy(after, c.marks())
	}
	return eachMark(affected, func(b leaderboard.Board, old leaderboard.Mark) error {
		if mark, stays := after[b]; stays {
			return s.replace(ctx, b, playerID, mark, v)
		}
		return s.withdraw(ctx, b, playerID, old, v)
	})
}

// replace is restore, which also lets go of the moves that the player's present mark links to.
func (s *Service) replace(ctx context.Context, b leaderboard.Board, playerID string, mark leaderboard.Mark, v store.Version) error {
	if holds(b) {
		found, err := s.boards.Find(ctx, b, playerID)
		if err == nil && len(found) > 0 && found[0].RaceID != mark.RaceID {
			err = retention.Release(ctx, s.store, found[0].RaceID, holder(b, playerID))
		}
		if err != nil {
			return err
		}
	}
	return s.restore(ctx, b, playerID, mark, v)
}

// possibleMarks returns a mark for each board that any revision of the outcome may have reached.
func (o Outcome) possibleMarks() marks {
	all := allMarks([]Outcome{o.unremoved()})
	for _, b := range []leaderboard.Board{
		{Game: o.Game, Kind: leaderboard.Rating},
		{Game: o.Game, Kind: leaderboard.Victories},
		{Game: o.Game, Kind: leaderboard.Victories, Week: leaderboard.WeekOf(o.FinishedAt)},
	} {
		all[b] = o.mark(0)
	}
	return all
}

// unremoved returns the outcome as it may have counted before a moderator removed it.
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
