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
	"maps"
	"slices"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/telemetry"
)

const maxRivals = 200

// Career is all that is derived from a player's races.
type Career struct {
	Games  map[string]*Stats `json:"games,omitzero"`
	Rivals []string          `json:"rivals,omitzero"` // latest first
	Today  Takings           `json:"today,omitzero"`
	// Folded is how many lines of history Games holds, and Newest the latest of them.
	Folded int    `json:"folded"`
	Newest string `json:"newest,omitzero"`
	// The career of a player who is banned or kept off the boards goes on, unlisted.
	// A deleted one's is only
	// this flag, which stops a race that ends later from bringing it back.
	Banned  bool `json:"banned,omitzero"`
	Deleted bool `json:"deleted,omitzero"`
	// Sweep is zero once the boards agree with those two.
	Sweep Sweep `json:"sweep,omitzero"`
	// Recount is nil once the statistics and the boards agree with every amended result.
	Recount *Recount `json:"recount,omitzero"`
}

// Sweeping reports whether a ban, its lifting or a deletion is yet to reach some boards.
func (c *Career) Sweeping() bool { return c.Sweep != Sweep{} }

func (c *Career) hidden() bool { return c.Banned || c.Deleted }

// marks returns what the career puts on the standing boards of every game.
func (c *Career) marks() marks {
	all := marks{}
	for game, stats := range c.Games {
		maps.Copy(all, stats.marks(game))
	}
	return all
}

func (c *Career) add(o Outcome) {
	c.Folded++
	c.Newest = o.RaceID
	o = c.Today.enforce(o) // a removed one too: see gainsOf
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
	c.Games, c.Today, c.Folded, c.Newest = nil, Takings{}, 0, ""
	for _, o := range slices.Backward(history) {
		c.add(o)
	}
}

// adopt replaces the statistics with those of another fold.
func (c *Career) adopt(fold Career) {
	c.Games, c.Today, c.Folded, c.Newest = fold.Games, fold.Today, fold.Folded, fold.Newest
}

func (c *Career) addRivals(rivals []string) {
	c.Rivals = slices.DeleteFunc(c.Rivals, func(id string) bool { return slices.Contains(rivals, id) })
	c.Rivals = slices.Concat(rivals, c.Rivals)
	c.Rivals = c.Rivals[:min(len(c.Rivals), maxRivals)]
}

// Service reads and writes careers.
type Service struct {
	store     store.Store
	players   *player.Service
	boards    *leaderboard.Service
	telemetry *telemetry.Telemetry
	careers   store.Table[Career]
}

// NewService returns the careers kept in s.
func NewService(s store.Store, players *player.Service, boards *leaderboard.Service, t *telemetry.Telemetry) *Service {
	careers := store.Table[Career]{Records: s, Format: keys.Career}
	return &Service{store: s, players: players, boards: boards, telemetry: t, careers: careers}
}

// Get returns a player's career, which is empty before their first race.
func (s *Service) Get(ctx context.Context, playerID string) (Career, error) {
	c, _, err := s.careers.Get(ctx, playerID)
	if errors.Is(err, store.ErrNotFound) {
		return Career{}, nil
	}
	return c, err
}

// catchUp folds in what c lacks of the history: as a rule its newest line, and
// all of it again if races have been settled out of order, or a failover has lost some.
func (s *Service) catchUp(ctx context.Context, playerID string, c *Career) error {
	newest, size, err := s.readHistory(ctx, playerID, 0, 2, failOnUnreadable)
	switch {
	case err != nil:
		return err
	case size == c.Folded && (size == 0 || newest[0].RaceID == c.Newest):
		return store.ErrUnchanged
	case size == c.Folded+1 && (size == 1 || newest[1].RaceID == c.Newest):
		c.add(newest[0])
		return nil
	}
	history, err := s.readWholeHistory(ctx, playerID, failOnUnreadable)
	c.refold(history)
	return err
}
