package review_test

import (
	"math/rand/v2"
	"testing"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/replay/review"
	"github.com/impatience-race/impatience/match"
)

// Runs of every game play at random and resign: at once, with no mistake, or after one.
func TestAContinuationClearsTheDealFromTheLastWinnablePosition(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	faultless, mistaken := 0, 0
	for seed := range uint64(30) {
		game := engine.Games()[int(seed)%len(engine.Games())]
		spec := match.Spec{Rules: game.Rules(), DealCode: game.Deal(seed).Code(), Racers: []match.Racer{{ID: "ann"}}}
		race, err := match.New(spec)
		if err != nil {
			t.Fatal(err)
		}
		apply := func(m match.Move) { race.Apply("ann", match.Entry{Step: match.Step{Move: m}}) }
		lastWinnable := -1
		for run := race.Run("ann"); ; run = race.Run("ann") {
			if s, _ := solver.Solve(t.Context(), run.Position()); s.Verdict == solver.Winnable {
				lastWinnable = run.Seq()
			}
			plays := run.Position().Plays(nil)
			if len(plays) == 0 || run.Seq() == int(seed)/2 {
				break
			}
			apply(match.Move{Action: match.Play, Play: plays[random.IntN(len(plays))]})
		}
		apply(match.Move{Action: match.Resign})

		runs, err := review.Race(t.Context(), race.Result(spec.EndsAt), race, solver.Solve)
		if err != nil {
			t.Fatal(err)
		}
		c, mistakes := runs[0].Continuation, runs[0].Mistakes
		if lastWinnable < 0 {
			if len(c.Line) > 0 {
				t.Errorf("%s cannot be cleared, but %v is offered", spec.DealCode, c.Line)
			}
			continue
		}
		p := race.Run("ann").At(c.Seq).Position()
		for _, play := range c.Line {
			if p, err = p.Apply(play); err != nil {
				t.Fatalf("%s: %v", spec.DealCode, err)
			}
		}
		if c.Seq != lastWinnable || p.Left() > 0 {
			t.Errorf("%s: from move %d to %d cards; want from %d to none", spec.DealCode, c.Seq, p.Left(), lastWinnable)
		}
		if len(mistakes) == 0 {
			faultless++
			continue
		}
		mistaken++
		if c.Line[0] != mistakes[0].Better {
			t.Errorf("%s: it begins with %v, but the better play is %v", spec.DealCode, c.Line[0], mistakes[0].Better)
		}
	}
	if faultless == 0 || mistaken == 0 {
		t.Errorf("%d faultless runs and %d with a mistake; both kinds are needed", faultless, mistaken)
	}
}
