// Package solverqueue runs the solver on behalf of requests, a few at a time, so
// that no number of hints can take the processor away from moves.
package solverqueue

import (
	"context"
	"runtime"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/match"
)

// SolveFunc is [solver.Solve], or [Advisor.Solve] where the work must wait its turn.
type SolveFunc func(context.Context, engine.Position) (solver.Solution, error)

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
		step.Unproved = solution.Verdict == solver.Unknown
		return step, err
	case match.Rescue:
		return a.rescue(ctx, run.Positions())
	default:
		return step, nil
	}
}

// rescue returns the step back from the dead end that a line of play ends in.
func (a *Advisor) rescue(ctx context.Context, line []engine.Position) (match.Step, error) {
	kept, err := inTurn(ctx, a, func() (int, error) { return solver.LastWinnable(ctx, line) })
	if err != nil {
		return match.Step{}, err
	}
	next, err := a.Solve(ctx, line[kept+1])
	switch {
	case err != nil:
	case kept < 0 && next.Verdict == solver.Lost:
		err = refusal.New(refusal.IllegalMove, "This deal cannot be cleared, so there is nowhere to go back to.")
	case kept < 0:
		err = refusal.New(refusal.IllegalMove, "No way to clear this deal is known, so there is nowhere to go back to.")
	}
	return match.Step{Move: match.Move{Action: match.Rescue}, Kept: kept, Unproved: next.Verdict != solver.Lost}, err
}

// Grade returns the verdict on a deal and, if it is winnable, its difficulty.
func (a *Advisor) Grade(ctx context.Context, deal engine.Deal) (solver.Verdict, solver.Difficulty, error) {
	solution, err := a.Solve(ctx, deal.Position())
	if solution.Verdict != solver.Winnable {
		return solution.Verdict, "", err
	}
	grade, err := inTurn(ctx, a, func() (solver.Difficulty, error) { return solver.Grade(deal.Position()), nil })
	return solver.Winnable, grade, err
}
