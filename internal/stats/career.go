// Package stats turns results into players' histories, statistics, ratings and
// places on the boards.
//
// A player's history is a set keyed by race, so adding a race twice adds it
// once. Their statistics are a stored fold of that history, which any node can
// bring up to date, and the boards are copies of the statistics, versioned so
// that an older copy cannot land last. That is why a result counts exactly once.
package stats

import (
	"context"
	"errors"
	"slices"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

const (
	maxRivals   = 200
	historyPage = 500
)

// Career is all that is derived from a player's races.
type Career struct {
	Games  map[string]*Stats `json:"games,omitzero"`
	Rivals []string          `json:"rivals,omitzero"` // latest first
	// Folded is how many lines of history Games holds, and Newest the latest of them.
	Folded int    `json:"folded"`
	Newest string `json:"newest,omitzero"`
	// A banned player's career goes on, off the boards. A deleted one's is only
	// this flag, which stops a race that ends later from bringing it back.
	Banned  bool `json:"banned,omitzero"`
	Deleted bool `json:"deleted,omitzero"`
}

func (c *Career) add(o Outcome) {
	c.Folded++
	c.Newest = o.RaceID
	if o.Standing.Removed {
		return
	}
	if c.Games == nil {
		c.Games = map[string]*Stats{}
	}
	if c.Games[o.Game] == nil {
		c.Games[o.Game] = &Stats{}
	}
	c.Games[o.Game].add(o)
}

// refold replaces the statistics with a fold of history, which is newest first.
func (c *Career) refold(history []Outcome) {
	c.Games, c.Folded, c.Newest = nil, 0, ""
	for _, o := range slices.Backward(history) {
		c.add(o)
	}
}

func (c *Career) meet(rivals []string) {
	c.Rivals = slices.DeleteFunc(c.Rivals, func(id string) bool { return slices.Contains(rivals, id) })
	c.Rivals = slices.Concat(rivals, c.Rivals)
	c.Rivals = c.Rivals[:min(len(c.Rivals), maxRivals)]
}

// Service reads and writes careers.
type Service struct {
	store   store.Store
	players *player.Service
	boards  *leaderboard.Service
	careers store.Table[Career]
}

// NewService returns the careers kept in s.
func NewService(s store.Store, players *player.Service, boards *leaderboard.Service) *Service {
	return &Service{store: s, players: players, boards: boards, careers: store.Table[Career]{Records: s, Prefix: "career/"}}
}

// Get returns a player's career, which is empty before their first race.
func (s *Service) Get(ctx context.Context, playerID string) (Career, error) {
	c, _, err := s.careers.Get(ctx, playerID)
	if errors.Is(err, store.ErrNotFound) {
		return Career{}, nil
	}
	return c, err
}

func historyOf(playerID string) string { return keys.History + playerID }

// History returns part of a player's races, newest first, and how many there are.
func (s *Service) History(ctx context.Context, playerID string, from, limit int) ([]Outcome, int, error) {
	lines, size, err := s.store.Range(ctx, historyOf(playerID), from, limit)
	if err != nil {
		return nil, 0, err
	}
	history := make([]Outcome, len(lines))
	for i, line := range lines {
		if history[i], err = store.Decode[Outcome](line.Data); err != nil {
			return nil, 0, err
		}
	}
	return history, size, nil
}

// WholeHistory returns all of a player's races, newest first. A race that ends
// meanwhile may be left out, and shifts the pages, so repeats are dropped.
func (s *Service) WholeHistory(ctx context.Context, playerID string) ([]Outcome, error) {
	var history []Outcome
	seen := map[string]bool{}
	for from := 0; ; from += historyPage {
		page, size, err := s.History(ctx, playerID, from, historyPage)
		if err != nil {
			return nil, err
		}
		for _, o := range page {
			if !seen[o.RaceID] {
				history, seen[o.RaceID] = append(history, o), true
			}
		}
		if from+historyPage >= size {
			return history, nil
		}
	}
}

// record puts an outcome in its player's history. A removed one outranks the
// original, however late some node repeats that.
func (s *Service) record(ctx context.Context, o Outcome) error {
	data, err := store.Encode(o)
	if err != nil {
		return err
	}
	var version store.Version
	if o.Standing.Removed {
		version = 1
	}
	line := store.Ranked{Member: o.RaceID, Score: -o.EndedAt.UnixMilli(), Data: data}
	return s.store.SetRank(ctx, historyOf(o.Standing.ID), line, version)
}

// catchUp folds in what c lacks of the history: as a rule its newest line, and
// all of it again if races have been settled out of order, or a failover has lost some.
func (s *Service) catchUp(ctx context.Context, playerID string, c *Career) error {
	newest, size, err := s.History(ctx, playerID, 0, 2)
	switch {
	case err != nil:
		return err
	case size == c.Folded && (size == 0 || newest[0].RaceID == c.Newest):
		return store.ErrUnchanged
	case size == c.Folded+1 && (size == 1 || newest[1].RaceID == c.Newest):
		c.add(newest[0])
		return nil
	}
	history, err := s.WholeHistory(ctx, playerID)
	c.refold(history)
	return err
}
