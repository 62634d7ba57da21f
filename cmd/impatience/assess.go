package main

import (
	"context"
	"fmt"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
)

// assessment is what the solver found. Its JSON has null for what was not proved
// and for the difficulty of a deal that cannot be won.
type assessment struct {
	Winnable   *bool              `json:"winnable"`
	Difficulty *solver.Difficulty `json:"difficulty"`
	line       []engine.Play
}

func assess(ctx context.Context, opening engine.Position) (assessment, error) {
	solution, err := solver.Solve(ctx, opening)
	switch solution.Verdict {
	case solver.Winnable:
		return assessment{Winnable: new(true), Difficulty: new(solver.Grade(opening)), line: solution.Line}, nil
	case solver.Lost:
		return assessment{Winnable: new(false)}, nil
	default:
		return assessment{}, err
	}
}

func (a assessment) sentence() string {
	switch {
	case a.Winnable == nil:
		return "Unknown: the search ran out of its budget before it proved either verdict."
	case *a.Winnable:
		return fmt.Sprintf("Winnable, %s.", *a.Difficulty)
	default:
		return "Not winnable: no line of play clears it."
	}
}
