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

// Resolver looks up the deal that choices name, if they name one.
type Resolver struct {
	Solver *solverqueue.Queue
	Dealer *sealed.Dealer
}

// Resolved is choices that can be applied without waiting for the solver or the store.
type Resolved struct {
	wire.Choices
	deal rooms.Deal
}

// ForNewRoom returns the settings of a new room with those choices.
func (r Resolver) ForNewRoom(ctx context.Context, c wire.Choices) (rooms.Settings, error) {
	resolved, err := r.Resolve(ctx, c)
	if err != nil {
		return rooms.Settings{}, err
	}
	settings, err := resolved.Apply(rooms.DefaultSettings("", false))
	if err == nil && settings.Game == "" {
		err = refusal.New(refusal.BadRequest, `Choose a "game" or a "dealCode"; GET /api/v1/games lists the games.`)
	}
	return settings, err
}

// Resolve checks and grades the deal that c names. Naming a deal chooses its game.
func (r Resolver) Resolve(ctx context.Context, c wire.Choices) (Resolved, error) {
	if c.DealCode == nil || strings.TrimSpace(*c.DealCode) == "" {
		return Resolved{Choices: c}, nil
	}
	deal, err := engine.ParseDeal(*c.DealCode)
	if err != nil {
		return Resolved{}, refusal.New(refusal.BadRequest, "%v", err)
	}
	if c.Game != nil && *c.Game != deal.Game().ID() {
		return Resolved{}, refusal.New(refusal.BadRequest, "%s is a deal of %s, not of the game chosen.", deal.Code(), deal.Game().Name())
	}
	if err := r.Dealer.CheckUnsealed(ctx, deal); err != nil {
		return Resolved{}, err
	}
	// Named deals share one turn, so that a hint waits for one of them however many there are.
	verdict, difficulty, err := r.Solver.Grade(solverqueue.WithCaller(ctx, solverqueue.Caller{Name: "named deals"}), deal)
	c.Game = new(deal.Game().ID())
	return Resolved{c, rooms.Deal{Code: deal.Code(), Difficulty: difficulty, Lost: verdict == solver.Lost}}, err
}

// Apply returns old with the choices made. Their ranges are checked by package rooms.
func (c Resolved) Apply(old rooms.Settings) (rooms.Settings, error) {
	next := old
	wire.Apply(&next.Game, c.Game)
	wire.Apply(&next.Public, c.Public)
	wire.Apply(&next.Seats, c.Seats)
	wire.Apply(&next.FirstTo, c.FirstTo)
	wire.Apply(&next.Locked, c.Locked)
	wire.Apply(&next.HostStarts, c.HostStarts)
	if next.Public != old.Public {
		next.Rated = next.Public
	}
	wire.Apply(&next.Rated, c.Rated)
	if c.TimeLimitS != nil {
		next.TimeLimit = time.Duration(*c.TimeLimitS) * time.Second
	}
	if c.FinishWindowS != nil {
		if err := next.SetFinishWindow(time.Duration(*c.FinishWindowS) * time.Second); err != nil {
			return old, err
		}
	}
	if c.Chat != nil {
		if err := next.SetChat(rooms.ChatMode(*c.Chat)); err != nil {
			return old, err
		}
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
		next.Deal = c.deal
	}
	return next, nil
}
