package stats

import (
	"context"
	"errors"
	"maps"
	"time"

	"github.com/impatience-race/impatience/internal/deal/daily"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/retention"
)

// Sweep is the progress of taking a player off the boards, or putting them back. There is
// a board for each deal, so it goes through their history a page at a time, newest first.
// Its first step also covers the standing boards and the current daily ones.
type Sweep struct {
	Began int64 `json:"began"` // in Unix milliseconds; it tells one sweep from the next
	Done  int   `json:"done"`  // lines of history
}

// Ban begins a sweep that takes a player off every board, or puts them back, and
// takes its first step. It is safe to repeat.
func (s *Service) Ban(ctx context.Context, playerID string, banned bool) error {
	return s.beginSweep(ctx, playerID, func(c *Career) { c.Banned = banned })
}

// Delete is Ban for good. The sweep also erases the player's statistics and history.
func (s *Service) Delete(ctx context.Context, playerID string) error {
	return s.beginSweep(ctx, playerID, func(c *Career) { c.Deleted = true })
}

func (s *Service) beginSweep(ctx context.Context, playerID string, change func(*Career)) error {
	_, _, err := s.careers.Update(ctx, playerID, func(c *Career, _ bool) error {
		before := *c
		change(c)
		if c.Sweeping() && c.Banned == before.Banned && c.Deleted == before.Deleted {
			return store.ErrUnchanged
		}
		c.Sweep = s.newSweep(c.Sweep)
		return nil
	})
	if err == nil {
		_, err = s.ContinueSweep(ctx, playerID)
	}
	return err
}

func (s *Service) newSweep(last Sweep) Sweep {
	return Sweep{Began: max(s.store.Now().UnixMilli(), last.Began+1)}
}

// ContinueSweep takes the next step of a player's sweep, if one is under way, and reports
// whether more are left. Any number of nodes may do so at once.
func (s *Service) ContinueSweep(ctx context.Context, playerID string) (more bool, err error) {
	c, version, err := s.careers.Get(ctx, playerID)
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	if err != nil || !c.Sweeping() {
		return false, err
	}
	page, size, err := s.History(ctx, playerID, c.Sweep.Done, historyPage)
	if err != nil {
		return false, err
	}
	if err := s.sweepPage(ctx, playerID, c, page, version); err != nil {
		return false, err
	}
	next := Sweep{c.Sweep.Began, c.Sweep.Done + historyPage}
	if next.Done >= size {
		next = Sweep{}
	}
	if c.Deleted && next == (Sweep{}) {
		if err := s.forget(ctx, playerID); err != nil {
			return false, err
		}
	}
	stored, _, err := s.careers.Update(ctx, playerID, func(stored *Career, _ bool) error {
		switch {
		case stored.hidden() != c.hidden():
			stored.Sweep = s.newSweep(stored.Sweep) // this step may have undone part of a later sweep
		case stored.Sweep != c.Sweep:
			return store.ErrUnchanged
		case stored.Deleted:
			*stored = Career{Deleted: true, Sweep: next}
		default:
			stored.Sweep = next
		}
		return nil
	})
	return stored.Sweeping(), err
}

// sweepPage brings the boards that a page of history is on into line with the career.
func (s *Service) sweepPage(ctx context.Context, playerID string, c Career, page []Outcome, v store.Version) error {
	var todo marks
	if c.hidden() {
		todo = s.marksToWithdraw(c, page)
	} else {
		todo = marksToRestore(c, page)
	}
	err := eachMark(todo, func(b leaderboard.Board, mark leaderboard.Mark) error {
		if c.hidden() {
			return s.withdraw(ctx, b, playerID, mark, v)
		}
		if b.Subject != "" { // another page may have a better run on this deal
			if best, err := s.isBest(ctx, b, playerID, mark); err != nil || !best {
				return err
			}
		}
		return s.restore(ctx, b, playerID, mark, v)
	})
	games := map[string]bool{}
	for b := range todo {
		games[b.Game] = true
	}
	for game := range games {
		s.boards.Announce(ctx, game)
	}
	return err
}

func (s *Service) marksToWithdraw(c Career, page []Outcome) marks {
	todo := marks{}
	if c.Sweep.Done == 0 {
		todo = c.marks()
		for game := range c.Games {
			for _, day := range []time.Time{s.store.Now(), s.store.Now().Add(-24 * time.Hour)} {
				todo[leaderboard.Board{Game: game, Kind: leaderboard.Daily, Subject: daily.Day(day)}] = leaderboard.Mark{}
			}
		}
	}
	for i := range page {
		page[i] = page[i].unremoved() // in case removing it failed half way
	}
	maps.Copy(todo, allMarks(page))
	return todo
}

func marksToRestore(c Career, page []Outcome) marks {
	todo := dealMarks(page)
	if c.Sweep.Done == 0 {
		maps.Copy(todo, c.marks())
	}
	return todo
}

// settlingTime is how long after a run its race is taken to be settled on every node.
const settlingTime = time.Hour

// withdraw takes a player off a board that mark may have put them on. A removal leaves
// a trace, which would revive a board that has expired, so it writes only where the
// player is, or where a race that is still being settled could put them.
func (s *Service) withdraw(ctx context.Context, b leaderboard.Board, playerID string, mark leaderboard.Mark, v store.Version) error {
	found, err := s.boards.Find(ctx, b, playerID)
	if err != nil || len(found) == 0 && s.store.Now().Sub(mark.At) > settlingTime {
		return err
	}
	if len(found) > 0 && holds(b) {
		if err := retention.Release(ctx, s.store, found[0].RaceID, holder(b, playerID)); err != nil {
			return err
		}
	}
	return s.boards.Remove(ctx, b, playerID, v)
}

// restore puts an earlier mark back on a board, and keeps the moves that it links to.
func (s *Service) restore(ctx context.Context, b leaderboard.Board, playerID string, mark leaderboard.Mark, v store.Version) error {
	if err := s.boards.Restore(ctx, b, playerID, mark, v); err != nil || !holds(b) {
		return err
	}
	return retention.Hold(ctx, s.store, mark.RaceID, holder(b, playerID))
}

// forget erases a player's history.
func (s *Service) forget(ctx context.Context, playerID string) error {
	return s.store.ExpireRanking(ctx, historyOf(playerID), s.store.Now())
}
