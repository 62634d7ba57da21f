package dealer

import (
	"context"
	"sync"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
)

// shelfSize is how many deals are kept ready for each game and difficulty.
const shelfSize = 8

type kind struct {
	game       *engine.Game
	difficulty solver.Difficulty
}

// Pool keeps deals ready, so that starting a race seldom waits for the solver.
// It is safe for concurrent use, and hands out each deal once.
type Pool struct {
	shelves map[kind]chan engine.Deal // the map is never written after NewPool
}

// NewPool returns an empty pool, which [Pool.Run] fills.
func NewPool() *Pool {
	shelves := make(map[kind]chan engine.Deal)
	for _, game := range engine.Games() {
		for _, difficulty := range []solver.Difficulty{solver.Easy, solver.Medium, solver.Hard} {
			shelves[kind{game, difficulty}] = make(chan engine.Deal, shelfSize)
		}
	}
	return &Pool{shelves: shelves}
}

// Run keeps the pool full until ctx ends. A full pool costs no CPU.
func (p *Pool) Run(ctx context.Context) {
	var fillers sync.WaitGroup
	for kind, shelf := range p.shelves {
		fillers.Go(func() { fill(ctx, kind, shelf) })
	}
	fillers.Wait()
}

func fill(ctx context.Context, k kind, shelf chan<- engine.Deal) {
	for {
		deal, err := Pick(ctx, k.game, k.difficulty)
		if err != nil {
			return // only ctx can fail a pick of a known difficulty
		}
		select {
		case shelf <- deal:
		case <-ctx.Done():
			return
		}
	}
}

// Take returns a ready deal, or picks one if none is ready.
func (p *Pool) Take(ctx context.Context, game *engine.Game, difficulty solver.Difficulty) (engine.Deal, error) {
	select {
	case deal := <-p.shelves[kind{game, difficulty}]:
		return deal, nil
	default:
		return Pick(ctx, game, difficulty)
	}
}
