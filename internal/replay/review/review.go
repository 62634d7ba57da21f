// Package review finds where a run went wrong, and how it could have been won.
package review

import (
	"context"
	"slices"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/deal/solverqueue"
	"github.com/impatience-race/impatience/match"
)

// Run is the review of one racer.
type Run struct {
	PlayerID string    `json:"playerId"`
	Judged   int       `json:"judged"` // plays made from winnable positions, whose outcome was proved
	Mistakes []Mistake `json:"mistakes"`
	// Continuation is nil only in a review stored by a release that had none.
	Continuation *Continuation `json:"continuation,omitzero"`
}

// Continuation clears the deal from the last position of a run that was proved
// winnable. Its Line is empty if the run was cleared, or had no such position.
type Continuation struct {
	Seq  int           `json:"seq"` // how many of the run's moves come first
	Line []engine.Play `json:"line,omitzero"`
}

// Mistake is a play that made a winnable position lost.
type Mistake struct {
	Seq    int         `json:"seq"`
	Play   engine.Play `json:"play"`
	Better engine.Play `json:"better"`
	// RecoveredSeq is the move that got back to a winnable position, if one did.
	RecoveredSeq int `json:"recoveredSeq,omitzero"`
	// Cost lasts until the racer could play on from there, or their run ended.
	Cost time.Duration `json:"cost"`
}

// Runs is a race's runs, by their racers' ids.
type Runs interface {
	Run(racerID string) *match.Run
}

// maxKnown bounds the solutions that one review remembers, at under 1 KiB each.
const maxKnown = 8192

// Race reviews every run of a finished race, in the order of its standings.
func Race(ctx context.Context, result match.Result, race Runs, solve solverqueue.SolveFunc) ([]Run, error) {
	// Racers pass through many of the same positions.
	known := map[engine.Position]solver.Solution{}
	remembering := func(ctx context.Context, p engine.Position) (_ solver.Solution, err error) {
		if _, ok := known[p]; !ok {
			known[p], err = solve(ctx, p)
		}
		return known[p], err
	}

	reviews := make([]Run, len(result.Standings))
	for i, s := range result.Standings {
		if len(known) > maxKnown {
			clear(known)
		}
		end := result.Spec.StartsAt.Add(s.Time)
		if s.State == match.TimedOut && result.Spec.Mode.Timed() {
			end = result.ReplayEndsAt()
		}
		var err error
		if reviews[i], err = reviewRun(ctx, race.Run(s.ID), end, remembering); err != nil {
			return nil, err
		}
		reviews[i].PlayerID = s.ID
	}
	return reviews, nil
}

func reviewRun(ctx context.Context, run *match.Run, end time.Time, solve solverqueue.SolveFunc) (Run, error) {
	before, err := solve(ctx, run.At(0).Position())
	if err != nil {
		return Run{}, err
	}
	review := Run{Continuation: &Continuation{Line: before.Line}}
	var lostAt time.Time // of the mistake not yet recovered from
	for _, step := range run.History() {
		move := step.Last()
		if move.Action == match.Play && before.Verdict == solver.Lost {
			continue
		}
		after, err := solve(ctx, step.Position())
		if err != nil {
			return review, err
		}
		switch {
		case move.Action == match.Play && before.Verdict == solver.Winnable && after.Verdict != solver.Unknown:
			review.Judged++
			if after.Verdict == solver.Lost {
				line, err := betterThan(ctx, move.Play, step.At(step.Seq()-1).Position(), before, solve)
				if err != nil {
					return review, err
				}
				lostAt = move.At
				review.Mistakes = append(review.Mistakes, Mistake{Seq: step.Seq(), Play: move.Play, Better: line[0], Cost: end.Sub(lostAt)})
				review.Continuation = &Continuation{step.Seq() - 1, line}
			}
		case !lostAt.IsZero() && after.Verdict == solver.Winnable:
			m := &review.Mistakes[len(review.Mistakes)-1]
			m.RecoveredSeq = step.Seq()
			m.Cost = min(m.Cost, max(move.At.Sub(lostAt), step.FrozenUntil().Sub(lostAt)))
			lostAt = time.Time{}
		}
		if after.Verdict == solver.Winnable && move.Action != match.Resign {
			review.Continuation = &Continuation{step.Seq(), after.Line}
		}
		before = after
	}
	return review, nil
}

// betterThan returns a winning line from p, whose solution is given. One that starts
// with a card of the mistake is preferred, since it shows which partner was the right one.
func betterThan(ctx context.Context, mistake engine.Play, p engine.Position, solution solver.Solution, solve solverqueue.SolveFunc) ([]engine.Play, error) {
	for _, play := range p.Plays(nil) {
		if !slices.ContainsFunc(play.Cards(), func(c engine.Card) bool { return slices.Contains(mistake.Cards(), c) }) {
			continue
		}
		next, err := p.Apply(play)
		if err != nil {
			return nil, err
		}
		if after, err := solve(ctx, next); err != nil || after.Verdict == solver.Winnable {
			return slices.Concat([]engine.Play{play}, after.Line), err
		}
	}
	return solution.Line, nil
}
