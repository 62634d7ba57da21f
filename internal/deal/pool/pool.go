package pool

import (
	"context"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
)

// shelfSize is how many deals are kept ready for each game and difficulty.
const shelfSize = 32

type kind struct {
	game       *engine.Game
	difficulty solver.Difficulty
}

// Pool keeps deals ready, so that starting a race seldom waits for the solver.
// It is safe for concurrent use, and hands out each deal once.
//
// Each deal taken is replaced by two, so shelves fill with the kinds that people
// play and a node spends nothing on the others.
type Pool struct {
	shelves map[kind]chan engine.Deal // the map is never written after NewPool
	taken   chan kind
}

// NewPool returns an empty pool, which [Pool.Run] restocks.
func NewPool() *Pool {
	shelves := make(map[kind]chan engine.Deal)
	for _, game := range engine.Games() {
		for _, difficulty := range []solver.Difficulty{solver.Easy, solver.Medium, solver.Hard} {
			shelves[kind{game, difficulty}] = make(chan engine.Deal, shelfSize)
		}
	}
	return &Pool{shelves: shelves, taken: make(chan kind, len(shelves)*shelfSize)}
}

// Run restocks the pool, on one processor at most, until ctx ends. Only one may run.
func (p *Pool) Run(ctx context.Context) {
	for {
		select {
		case k := <-p.taken:
			p.restock(ctx, k)
		case <-ctx.Done():
			return
		}
	}
}

func (p *Pool) restock(ctx context.Context, k kind) {
	shelf := p.shelves[k]
	for range min(2, cap(shelf)-len(shelf)) {
		deal, err := Pick(ctx, k.game, k.difficulty)
		if err != nil {
			return // only ctx can fail a pick for a shelf
		}
		shelf <- deal
	}
}

// Take returns a ready deal, or picks one if none is ready.
func (p *Pool) Take(ctx context.Context, game *engine.Game, difficulty solver.Difficulty) (engine.Deal, error) {
	k := kind{game, difficulty}
	select {
	case p.taken <- k:
	default: // enough is on order to fill every shelf
	}
	select {
	case deal := <-p.shelves[k]:
		return deal, nil
	default:
		return Pick(ctx, game, difficulty)
	}
}
