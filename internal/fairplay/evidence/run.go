// Package evidence measures how much a player's runs look like a solver's: how seldom they
// made a losing play when they could have, and how they paced themselves. It is pure.
// docs/contributors/simulations.md gives the method, and what it has been measured on.
package evidence

import (
	"context"
	"math"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/deal/solverqueue"
	"github.com/impatience-race/impatience/internal/games/greedy"
	"github.com/impatience-race/impatience/match"
)

const (
	// maxPlays is how many of a run's plays are judged. Each takes a search for every other that was open.
	maxPlays = 100
	// minPauses is how many pauses it takes to say anything of a run's pace.
	minPauses = 10
)

// Run is the figures of one run, up to its first losing play.
type Run struct {
	Risks []Risk `json:"risks"`
	Lost  bool   `json:"lost"` // they made a losing play at the last of the risks
	Pace  *Pace  `json:"pace"` // nil if too few plays were judged
}

// Risk is a position in which some of the obvious plays would have lost the deal.
type Risk struct {
	Losing int `json:"losing"`
	Plays  int `json:"plays"`
}

func (r Risk) share() float64 { return float64(r.Losing) / float64(r.Plays) }

// Pace describes the pauses before a run's plays, on a logarithmic scale.
type Pace struct {
	Typical float64 `json:"typicalS"` // their mean, in seconds
	Spread  float64 `json:"spread"`   // their standard deviation
	Slowing float64 `json:"slowing"`  // their correlation with the share of plays that lose
}

// Judge works out a run's figures. It stops at the first losing play, hint or rescue, after
// which the player knows more than the cards show. With an error it returns the figures so far.
func Judge(ctx context.Context, run *match.Run, solve solverqueue.SolveFunc) (Run, error) {
	j := judge{solve: solve, figures: Run{Risks: []Risk{}}, seen: map[engine.Position]bool{}}
	err := j.follow(ctx, run)
	j.figures.Pace = paceOf(j.pauses, j.dangers)
	return j.figures, err
}

type judge struct {
	solve           solverqueue.SolveFunc
	figures         Run
	seen            map[engine.Position]bool
	pauses, dangers []float64
}

func (j *judge) follow(ctx context.Context, run *match.Run) error {
	steps := append([]*match.Run{run.At(0)}, run.History()...)
	for i := 1; i < len(steps) && len(j.seen) < maxPlays; i++ {
		before, after := steps[i-1], steps[i]
		switch action := after.Last().Action; {
		case action == match.Hint || action == match.Rescue:
			return nil
		case action != match.Play || takenBack(steps[i:]):
			continue
		}
		verdict, err := j.verdict(ctx, after.Position())
		if err != nil || verdict == solver.Unknown {
			return err
		}
		lost := verdict == solver.Lost
		if j.seen[before.Position()] && !lost {
			continue
		}
		j.seen[before.Position()] = true
		if err := j.add(ctx, before, after, lost); err != nil || lost {
			return err
		}
	}
	return nil
}

// takenBack reports whether the first of the steps was undone at once, with no dead end to
// prompt that. Seeing a mistake so soon takes as much foresight as avoiding it.
func takenBack(steps []*match.Run) bool {
	return len(steps) > 1 && steps[1].Last().Action == match.Undo && !steps[0].Position().DeadEnd()
}

// add notes the play that led from one step to the next.
func (j *judge) add(ctx context.Context, before, after *match.Run, lost bool) error {
	risk, err := j.riskAt(ctx, before.Position())
	if err != nil {
		return err
	}
	if risk.Losing > 0 {
		j.figures.Risks, j.figures.Lost = append(j.figures.Risks, risk), lost
	}
	if before.Last().Action == match.Play {
		// Moves kept through a dropout arrive together.
		const shortest = 0.1
		pause := after.Last().At.Sub(before.Last().At).Seconds()
		j.pauses, j.dangers = append(j.pauses, math.Log(max(pause, shortest))), append(j.dangers, risk.share())
	}
	return nil
}

// riskAt counts the plays that someone would choose from without looking ahead. In the
// main games those are all of the legal plays.
func (j *judge) riskAt(ctx context.Context, p engine.Position) (Risk, error) {
	plays := greedy.Narrow(p, p.Plays(nil))
	risk := Risk{Plays: max(len(plays), 1)}
	for _, play := range plays {
		next, err := p.Apply(play)
		if err != nil {
			return risk, err
		}
		verdict, err := j.verdict(ctx, next)
		if err != nil {
			return risk, err
		}
		if verdict == solver.Lost {
			risk.Losing++
		}
	}
	return risk, nil
}

func (j *judge) verdict(ctx context.Context, p engine.Position) (solver.Verdict, error) {
	solution, err := j.solve(ctx, p)
	return solution.Verdict, err
}

func paceOf(pauses, dangers []float64) *Pace {
	if len(pauses) < minPauses {
		return nil
	}
	pace := &Pace{Typical: math.Exp(mean(pauses)), Spread: math.Sqrt(covariance(pauses, pauses))}
	const negligible = 1e-6
	if both := pace.Spread * math.Sqrt(covariance(dangers, dangers)); both > negligible {
		pace.Slowing = covariance(pauses, dangers) / both
	}
	return pace
}

func covariance(a, b []float64) float64 {
	meanA, meanB, sum := mean(a), mean(b), 0.0
	for i := range a {
		sum += (a[i] - meanA) * (b[i] - meanB)
	}
	return sum / float64(len(a))
}

func mean(values []float64) float64 {
	sum := 0.0
	for _, v := range values {
		sum += v
	}
	return sum / float64(len(values))
}
