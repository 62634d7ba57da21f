package evidence_test

import (
	"context"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/fairplay/evidence"
	"github.com/impatience-race/impatience/match"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func plays(line ...engine.Play) (moves []match.Move) {
	for _, play := range line {
		moves = append(moves, match.Move{Action: match.Play, Play: play})
	}
	return moves
}

// runOf returns a run of those moves, a second apart.
func runOf(deal engine.Deal, moves ...[]match.Move) *match.Run {
	race := must(match.New(match.Spec{Rules: deal.Game().Rules(), DealCode: deal.Code(), Racers: []match.Racer{{ID: "a"}}}))
	for i, move := range slices.Concat(moves...) {
		race.Apply("a", match.Entry{Step: match.Step{Move: move}, At: time.Unix(int64(i), 0)})
	}
	return race.Run("a")
}

// trap returns a winnable deal, its solution, and those of its opening plays that lose.
func trap() (deal engine.Deal, line, losing []engine.Play) {
	for seed := uint64(0); len(losing) == 0 || len(line) == 0; seed++ {
		deal = must(engine.GameByID("exit")).Deal(seed)
		line = must(solver.Solve(context.Background(), deal.Position())).Line
		losing = slices.DeleteFunc(deal.Position().Plays(nil), func(play engine.Play) bool {
			after := must(deal.Position().Apply(play))
			return after.DeadEnd() || must(solver.Solve(context.Background(), after)).Verdict != solver.Lost
		})
	}
	return deal, line, losing
}

func TestWhichPlaysAreJudged(t *testing.T) {
	deal, line, losing := trap()
	judge := func(moves ...[]match.Move) evidence.Run {
		figures := must(evidence.Judge(t.Context(), runOf(deal, moves...), solver.Solve))
		figures.Pace = nil
		return figures
	}
	act := func(action match.Action) []match.Move { return []match.Move{{Action: action}} }
	opening := []evidence.Risk{{Losing: len(losing), Plays: len(deal.Position().Plays(nil))}}
	faultless := judge(plays(line...))
	if faultless.Lost || len(faultless.Risks) < 2 || faultless.Risks[0] != opening[0] {
		t.Fatalf("the solver's line gives %+v, and the opening is %+v", faultless, opening)
	}
	for name, c := range map[string][2]evidence.Run{
		"nothing after a losing play":    {judge(plays(losing[0]), act(match.Restart), plays(line...)), {Risks: opening, Lost: true}},
		"not one that is undone at once": {judge(plays(losing[0]), act(match.Undo), plays(line...)), faultless},
		"a position only once":           {judge(plays(line[:20]...), act(match.Restart), plays(line...)), faultless},
		"nothing after a hint":           {judge(plays(line[0]), act(match.Hint), plays(line[1:]...)), {Risks: opening}},
		"nothing of a resignation":       {judge(act(match.Resign)), {Risks: []evidence.Risk{}}},
	} {
		if !reflect.DeepEqual(c[0], c[1]) {
			t.Errorf("%s: got %+v, want %+v", name, c[0], c[1])
		}
	}
}

func TestAnUndecidedPositionIsNeverALosingPlay(t *testing.T) {
	deal, _, losing := trap()
	undecided := func(context.Context, engine.Position) (solver.Solution, error) { return solver.Solution{}, nil }
	if got := must(evidence.Judge(t.Context(), runOf(deal, plays(losing[0])), undecided)); got.Lost || len(got.Risks) > 0 {
		t.Errorf("got %+v", got)
	}
}

func TestTheOddsNeededDependOnPaceAndCareer(t *testing.T) {
	// Each is about 2.1 times likelier with a solver.
	faultless := func(n int, pace evidence.Pace) []evidence.Run {
		return slices.Repeat([]evidence.Run{{Risks: slices.Repeat([]evidence.Risk{{Losing: 1, Plays: 2}}, 4), Pace: &pace}}, n)
	}
	for name, c := range map[string]struct {
		pace     evidence.Pace
		newcomer bool
		runs     int
	}{
		"even":                     {evidence.Pace{Typical: 3, Spread: 0.1}, false, 4},
		"quick":                    {evidence.Pace{Typical: 0.9, Spread: 0.5}, false, 4},
		"a newcomer":               {evidence.Pace{Typical: 3, Spread: 0.5}, true, 7},
		"one who slows for danger": {evidence.Pace{Typical: 3, Spread: 0.5, Slowing: 0.4}, true, 14},
		"an established player":    {evidence.Pace{Typical: 3, Spread: 0.5}, false, 14},
	} {
		if evidence.Weigh(faultless(c.runs-1, c.pace), c.newcomer).Suspicious || !evidence.Weigh(faultless(c.runs, c.pace), c.newcomer).Suspicious {
			t.Errorf("%s does not become suspicious at %d faultless runs", name, c.runs)
		}
	}

	careless := slices.Repeat([]evidence.Run{{Risks: []evidence.Risk{{Losing: 1, Plays: 2}}, Lost: true}}, 20)
	streak := evidence.Weigh(slices.Concat(faultless(14, evidence.Pace{Typical: 3, Spread: 0.5}), careless), true)
	const want = "In their last 14 runs they met 56 positions where a wrong play would lose the deal. " +
		"Picking at random would make about 28 wrong plays there, and they made 0. " +
		"That is about 40000 times likelier with a solver than from a player as careful as the hard bot. " +
		"They took about 3.0 s a play, at a varied pace, and did not slow down where it was dangerous. " +
		"This is not proof: a very good player can do the same, so watch the replays."
	if got := streak.Words(); got != want {
		t.Errorf("a streak after careless runs reads:\n%s", got)
	}
}

func TestRunsWithNoDangerAreNotCalledOrdinary(t *testing.T) {
	const want = "In their last 1 run they met 0 positions where a wrong play would lose the deal. So their choices show nothing either way."
	if got := evidence.Weigh([]evidence.Run{{}}, true).Words(); got != want {
		t.Errorf("a run with no danger reads:\n%s", got)
	}
}

// BenchmarkJudge judges faultless runs, which cost the most.
func BenchmarkJudge(b *testing.B) {
	for _, game := range engine.Games() {
		b.Run(game.ID(), func(b *testing.B) {
			var runs []*match.Run
			for random := rand.New(rand.NewPCG(1, 1)); len(runs) < 20; {
				deal := game.Deal(random.Uint64N(1 << 50))
				if line := must(solver.Solve(b.Context(), deal.Position())).Line; len(line) > 0 {
					runs = append(runs, runOf(deal, plays(line...)))
				}
			}
			for i := 0; b.Loop(); i++ {
				must(evidence.Judge(b.Context(), runs[i%len(runs)], solver.Solve))
			}
		})
	}
}
