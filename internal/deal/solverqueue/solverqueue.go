// Package solverqueue runs the solver on behalf of requests, a few at a time, so
// that no number of hints can take the processor away from moves.
package solverqueue

import (
	"context"
	"fmt"
	"runtime"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
)

// SolveFunc is [solver.Solve], or [Queue.Solve] where the work must wait its turn.
type SolveFunc func(context.Context, engine.Position) (solver.Solution, error)

// Queue is a bounded queue in front of the solver.
type Queue struct{ slots chan struct{} }

// New returns a Queue that uses at most half of the processors.
func New() *Queue {
	return &Queue{slots: make(chan struct{}, max(runtime.GOMAXPROCS(0)/2, 1))}
}

// withSlot runs work once a slot is free.
func withSlot[T any](ctx context.Context, q *Queue, work func() (T, error)) (T, error) {
	select {
	case q.slots <- struct{}{}:
		defer func() { <-q.slots }()
		return work()
	case <-ctx.Done():
		var zero T
		return zero, fmt.Errorf("wait for the solver: %w", ctx.Err())
	}
}

// Solve is [solver.Solve], in its turn.
func (q *Queue) Solve(ctx context.Context, p engine.Position) (solver.Solution, error) {
	return withSlot(ctx, q, func() (solver.Solution, error) { return solver.Solve(ctx, p) })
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
