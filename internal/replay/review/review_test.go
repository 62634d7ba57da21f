package review_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/replay/review"
	"github.com/impatience-race/impatience/match"
)

// Random play, with undos, is reviewed and then judged again position by position.
func TestEveryMistakeIsFoundWithTheMostTellingBetterPlay(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	wins := func(p engine.Position, plays ...engine.Play) bool {
		for _, play := range plays {
			p, _ = p.Apply(play)
		}
		s, _ := solver.Solve(t.Context(), p)
		return s.Verdict == solver.Winnable
	}
	share := func(a, b engine.Play) bool {
		return slices.ContainsFunc(a.Cards(), func(c engine.Card) bool { return slices.Contains(b.Cards(), c) })
	}
	found := 0
	for seed := range uint64(30) {
		game := engine.Games()[int(seed)%len(engine.Games())]
		spec := match.Spec{Rules: game.Rules(), DealCode: game.Deal(seed).Code(), Racers: []match.Racer{{ID: "ann"}}}
		race, err := match.New(spec)
		if err != nil {
			t.Fatal(err)
		}
		var want []int
		for run := race.Run("ann"); run.Seq() < 40 && run.State() == match.Racing; run = race.Run("ann") {
			move := match.Move{Action: match.Undo}
			if plays := run.Position().Plays(nil); len(plays) > 0 && random.IntN(4) > 0 {
				move = match.Move{Action: match.Play, Play: plays[random.IntN(len(plays))]}
				if wins(run.Position()) && !wins(run.Position(), move.Play) {
					want = append(want, run.Seq()+1)
				}
			}
			race.Apply("ann", match.Entry{Step: match.Step{Move: move}})
		}

		runs, err := review.Race(t.Context(), race.Result(spec.EndsAt), race, solver.Solve)
		if err != nil {
			t.Fatal(err)
		}
		var got []int
		for _, m := range runs[0].Mistakes {
			got = append(got, m.Seq)
			before := race.Run("ann").At(m.Seq - 1).Position()
			telling := slices.ContainsFunc(before.Plays(nil), func(p engine.Play) bool { return share(p, m.Play) && wins(before, p) })
			if !wins(before, m.Better) || share(m.Better, m.Play) != telling {
				t.Errorf("%s, move %d: %v is offered for %v", spec.DealCode, m.Seq, m.Better, m.Play)
			}
		}
		if found += len(got); !slices.Equal(got, want) {
			t.Errorf("%s: mistakes at %v, want %v", spec.DealCode, got, want)
		}
	}
	if found == 0 {
		t.Error("random play made no mistake, so nothing was tested")
	}
}

func TestAPlayWhoseOutcomeIsUnknownIsNotJudged(t *testing.T) {
	game := engine.Games()[0]
	spec := match.Spec{Rules: game.Rules(), DealCode: game.Deal(1).Code(), Racers: []match.Racer{{ID: "ann"}}}
	race, err := match.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	verdicts := map[int]solver.Verdict{52: solver.Winnable, 50: solver.Winnable, 48: solver.Unknown, 46: solver.Lost}
	for range 3 {
		move := match.Move{Action: match.Play, Play: race.Run("ann").Position().Plays(nil)[0]}
		race.Apply("ann", match.Entry{Step: match.Step{Move: move}})
	}
	runs, err := review.Race(t.Context(), race.Result(spec.EndsAt), race, func(_ context.Context, p engine.Position) (solver.Solution, error) {
		return solver.Solution{Verdict: verdicts[p.Left()]}, nil
	})
	if err != nil || runs[0].Judged != 1 || len(runs[0].Mistakes) > 0 {
		t.Errorf("got %+v, %v; want one play judged and none blamed", runs, err)
	}
}
