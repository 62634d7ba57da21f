// Package choices turns the settings that a client asks for into a room's.
package choices

import (
	"context"
	"strings"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/deal/sealed"
	"github.com/impatience-race/impatience/internal/deal/solverqueue"
	"github.com/impatience-race/impatience/internal/player/usertext"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
)

// Resolver applies choices. It needs the solver and the dealer only for a named deal.
type Resolver struct {
	Solver *solverqueue.Queue
	Dealer *sealed.Dealer
}

// ForNewRoom returns the settings of a new room with those choices.
func (r Resolver) ForNewRoom(ctx context.Context, c wire.Choices) (rooms.Settings, error) {
	settings, err := r.Apply(ctx, rooms.DefaultSettings("", false), c)
	if err == nil && settings.Game == "" {
		err = refusal.New(refusal.BadRequest, `Choose a "game" or a "dealCode"; GET /api/v1/games lists the games.`)
	}
	return settings, err
}

// Apply returns old with the choices made. Their ranges are checked by package rooms.
func (r Resolver) Apply(ctx context.Context, old rooms.Settings, c wire.Choices) (rooms.Settings, error) {
	next := old
	set(&next.Game, c.Game)
	set(&next.Public, c.Public)
	set(&next.Seats, c.Seats)
	set(&next.FirstTo, c.FirstTo)
	set(&next.Locked, c.Locked)
	if next.Public != old.Public {
		next.Rated = next.Public
	}
	set(&next.Rated, c.Rated)
	if c.TimeLimitS != nil {
		next.TimeLimit = time.Duration(*c.TimeLimitS) * time.Second
	}
	var err error
	if c.Difficulty != nil {
		if next.Difficulty, err = solver.ParseDifficulty(string(*c.Difficulty)); err != nil {
			return old, refusal.New(refusal.BadRequest, "%v", err)
		}
	}
	if c.Title != nil {
		if next.Title, err = usertext.Title(*c.Title); err != nil {
			return old, err
		}
	}
	if next.Game != old.Game || c.DealCode != nil {
		next.Deal = rooms.Deal{}
	}
	if c.DealCode == nil || strings.TrimSpace(*c.DealCode) == "" {
		return next, nil
	}
	return r.nameDeal(ctx, next, *c.DealCode, c.Game)
}

// nameDeal returns s with the deal of that code, and its game. game is nil unless one was chosen too.
func (r Resolver) nameDeal(ctx context.Context, s rooms.Settings, code string, game *string) (rooms.Settings, error) {
	deal, err := engine.ParseDeal(code)
	if err != nil {
		return s, refusal.New(refusal.BadRequest, "%v", err)
	}
	if game != nil && *game != deal.Game().ID() {
		return s, refusal.New(refusal.BadRequest, "%s is a deal of %s, not of the game chosen.", deal.Code(), deal.Game().Name())
	}
	if err := r.Dealer.CheckUnsealed(ctx, deal); err != nil {
		return s, err
	}
	verdict, difficulty, err := r.Solver.Grade(ctx, deal)
	s.Game, s.Deal = deal.Game().ID(), rooms.Deal{Code: deal.Code(), Difficulty: difficulty, Lost: verdict == solver.Lost}
	return s, err
}

func set[T any](field, choice *T) {
	if choice != nil {
		*field = *choice
	}
}
