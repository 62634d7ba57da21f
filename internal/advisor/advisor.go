// Package advisor runs the solver on behalf of requests, a few at a time, so
// that no number of hints can take the processor away from moves.
package advisor

import (
	"context"
	"runtime"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/refusal"
	"github.com/impatience-race/impatience/match"
)

// Advisor is a bounded queue in front of the solver.
type Advisor struct{ slots chan struct{} }

// New returns an Advisor that uses at most half of the processors.
func New() *Advisor {
	return &Advisor{slots: make(chan struct{}, max(runtime.GOMAXPROCS(0)/2, 1))}
}

// inTurn runs work once a slot is free.
func inTurn[T any](ctx context.Context, a *Advisor, work func() (T, error)) (T, error) {
	select {
	case a.slots <- struct{}{}:
		defer func() { <-a.slots }()
		return work()
	case <-ctx.Done():
		var zero T
		return zero, ctx.Err()
	}
}

// Solve is [solver.Solve], in its turn.
func (a *Advisor) Solve(ctx context.Context, p engine.Position) (solver.Solution, error) {
	return inTurn(ctx, a, func() (solver.Solution, error) { return solver.Solve(ctx, p) })
}

// Complete turns a legal move into the step to store, adding the solver's answer
// to a hint or a rescue.
func (a *Advisor) Complete(ctx context.Context, run *match.Run, m match.Move) (match.Step, error) {
	step := match.Step{Move: m}
	switch m.Action {
	case match.Hint:
		solution, err := a.Solve(ctx, run.Position())
		if solution.Verdict == solver.Winnable {
			step.Suggestion = solution.Line[0]
		}
		return step, err
	case match.Rescue:
		return inTurn(ctx, a, func() (_ match.Step, err error) {
			step.Kept, err = solver.LastWinnable(ctx, run.Positions())
			if err == nil && step.Kept < 0 {
				err = refusal.New(refusal.IllegalMove, "This deal cannot be cleared, so there is nowhere to go back to.")
			}
			return step, err
		})
	default:
		return step, nil
	}
}

// Grade returns a deal's difficulty, or "" if it cannot be cleared.
func (a *Advisor) Grade(ctx context.Context, deal engine.Deal) (solver.Difficulty, error) {
	return inTurn(ctx, a, func() (solver.Difficulty, error) {
		solution, err := solver.Solve(ctx, deal.Position())
		if solution.Verdict != solver.Winnable {
			return "", err
		}
		return solver.Grade(deal.Position()), nil
	})
}
