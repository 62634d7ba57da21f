package referee

import (
	"context"
	"slices"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/deal/solverqueue"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/match"
)

// complete turns a legal move into the step to store, adding the solver's answer
// to a hint or a rescue.
func (l *Live) complete(ctx context.Context, racerID string, run *match.Run, m match.Move) (match.Step, error) {
	switch m.Action {
	case match.Hint:
		return l.referee.hint(l.solvingFor(ctx, racerID), run.Position())
	case match.Rescue:
		return l.referee.rescue(l.solvingFor(ctx, racerID), run.Positions())
	default:
		return match.Step{Move: m}, nil
	}
}

// solvingFor makes a race's searches share a turn at the solver, with its bots' behind all people's.
func (l *Live) solvingFor(ctx context.Context, racerID string) context.Context {
	isBot := slices.ContainsFunc(l.spec.Racers, func(r match.Racer) bool { return r.ID == racerID && r.Bot != "" })
	return solverqueue.WithCaller(ctx, solverqueue.Caller{Name: l.spec.ID, Background: isBot})
}

func (r *Referee) hint(ctx context.Context, position engine.Position) (match.Step, error) {
	solution, err := r.solver.Solve(ctx, position)
	step := match.Step{Move: match.Move{Action: match.Hint}, Unproved: solution.Verdict == solver.Unknown}
	if solution.Verdict == solver.Winnable {
		step.Suggestion = solution.Line[0]
	}
	return step, err
}

// rescue returns the step back from the dead end that a line of play ends in.
func (r *Referee) rescue(ctx context.Context, line []engine.Position) (match.Step, error) {
	kept, err := r.solver.LastWinnable(ctx, line)
	if err != nil {
		return match.Step{}, err
	}
	next, err := r.solver.Solve(ctx, line[kept+1])
	switch {
	case err != nil:
	case kept < 0 && next.Verdict == solver.Lost:
		err = refusal.New(refusal.IllegalMove, "This deal cannot be cleared, so there is nowhere to go back to.")
	case kept < 0:
		err = refusal.New(refusal.IllegalMove, "No way to clear this deal is known, so there is nowhere to go back to.")
	}
	return match.Step{Move: match.Move{Action: match.Rescue}, Kept: kept, Unproved: next.Verdict != solver.Lost}, err
}
