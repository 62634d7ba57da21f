// Package solverqueue runs the solver on behalf of requests, a few at a time, so
// that no number of hints can take the processor away from moves. People go
// before background work, callers take turns, and recent answers are shared.
package solverqueue

import (
	"context"
	"fmt"
	"runtime"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
)

// SolveFunc is [solver.Solve], or [Queue.Solve] where the work must wait its turn.
type SolveFunc func(context.Context, engine.Position) (solver.Solution, error)

// cacheSize is how many answers are kept, at under 1 KiB each.
const cacheSize = 2048

// Queue is a fair queue, and a cache, in front of the solver.
type Queue struct {
	slots   slots
	answers *lru.Cache[engine.Position, solver.Solution]
}

// New returns a Queue that uses at most half of the processors.
func New() *Queue {
	answers, _ := lru.New[engine.Position, solver.Solution](cacheSize) // only a bad size fails
	return &Queue{slots: slots{free: max(runtime.GOMAXPROCS(0)/2, 1)}, answers: answers}
}

// withSlot runs work in its caller's turn.
func withSlot[T any](ctx context.Context, q *Queue, work func() (T, error)) (T, error) {
	if err := q.slots.acquire(ctx); err != nil {
		var zero T
		return zero, fmt.Errorf("wait for the solver: %w", err)
	}
	defer q.slots.release()
	return work()
}

// Solve is [solver.Solve], in its turn. The answer is shared, so its line must not be changed.
func (q *Queue) Solve(ctx context.Context, p engine.Position) (solver.Solution, error) {
	if solution, known := q.answers.Get(p); known {
		return solution, nil
	}
	return withSlot(ctx, q, func() (solver.Solution, error) {
		if solution, known := q.answers.Get(p); known {
			return solution, nil // someone ahead in the queue asked the same
		}
		solution, err := solver.Solve(ctx, p)
		if err == nil {
			q.answers.Add(p, solution)
		}
		return solution, err
	})
}

// LastWinnable is [solver.LastWinnable], in its turn.
func (q *Queue) LastWinnable(ctx context.Context, line []engine.Position) (int, error) {
	return withSlot(ctx, q, func() (int, error) { return solver.LastWinnable(ctx, line) })
}

// Grade returns the verdict on a deal and, if it is winnable, its difficulty.
func (q *Queue) Grade(ctx context.Context, deal engine.Deal) (solver.Verdict, solver.Difficulty, error) {
	solution, err := q.Solve(ctx, deal.Position())
	if solution.Verdict != solver.Winnable {
		return solution.Verdict, "", err
	}
	grade, err := withSlot(ctx, q, func() (solver.Difficulty, error) { return solver.Grade(deal.Position()), nil })
	return solver.Winnable, grade, err
}
