// Package solverqueue runs the solver on behalf of requests, a few at a time, so
// that no number of hints can take the processor away from moves. People go
// before background work, callers take turns, and recent answers are shared. A background
// search that turns out to be long moves to a queue of its own, where it holds up no short one.
package solverqueue

import (
	"context"
	"fmt"
	"runtime"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
)

// SolveFunc is [solver.Solve], or [Queue.Solve] where the work must wait its turn.
type SolveFunc func(context.Context, engine.Position) (solver.Solution, error)

// cacheSize is how many answers are kept, at under 1 KiB each.
const cacheSize = 2048

// shortSearch is how long background work may keep a slot that a person could want.
// Most searches take a hundredth of it, and the longest about a hundred times as much.
const shortSearch = 2 * time.Millisecond

// Queue is a fair queue, and a cache, in front of the solver.
type Queue struct {
	slots   slots
	slow    slots // for background searches that are not short
	answers *lru.Cache[engine.Position, solver.Solution]
}

// New returns a Queue that uses half of the processors, and a quarter for long background searches.
func New() *Queue {
	answers, _ := lru.New[engine.Position, solver.Solution](cacheSize) // only a bad size fails
	processors := runtime.GOMAXPROCS(0)
	return &Queue{slots: slots{free: max(processors/2, 1)}, slow: slots{free: max(processors/4, 1)}, answers: answers}
}

// Waiting returns how many searches are waiting for their turn.
func (q *Queue) Waiting() int { return q.slots.queued() + q.slow.queued() }

// withSlot runs work in its caller's turn. Background work may be stopped and run again.
func withSlot[T any](ctx context.Context, q *Queue, work func(context.Context) (T, error)) (T, error) {
	if !callerOf(ctx).Background {
		return run(ctx, &q.slots, work)
	}
	answer, err := run(ctx, &q.slots, func(ctx context.Context) (T, error) {
		ctx, cancel := context.WithTimeout(ctx, shortSearch)
		defer cancel()
		return work(ctx)
	})
	if err == nil || ctx.Err() != nil {
		return answer, err
	}
	return run(ctx, &q.slow, work)
}

func run[T any](ctx context.Context, s *slots, work func(context.Context) (T, error)) (T, error) {
	if err := s.acquire(ctx); err != nil {
		var zero T
		return zero, fmt.Errorf("wait for the solver: %w", err)
	}
	defer s.release()
	return work(ctx)
}

// Solve is [solver.Solve], in its turn. The answer is shared, so its line must not be changed.
func (q *Queue) Solve(ctx context.Context, p engine.Position) (solver.Solution, error) {
	if solution, known := q.answers.Get(p); known {
		return solution, nil
	}
	return withSlot(ctx, q, func(ctx context.Context) (solver.Solution, error) {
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
	return withSlot(ctx, q, func(ctx context.Context) (int, error) { return solver.LastWinnable(ctx, line) })
}

// Grade returns the verdict on a deal and, if it is winnable, its difficulty.
func (q *Queue) Grade(ctx context.Context, deal engine.Deal) (solver.Verdict, solver.Difficulty, error) {
	solution, err := q.Solve(ctx, deal.Position())
	if solution.Verdict != solver.Winnable {
		return solution.Verdict, "", err
	}
	grade, err := withSlot(ctx, q, func(context.Context) (solver.Difficulty, error) { return solver.Grade(deal.Position()), nil })
	return solver.Winnable, grade, err
}
