package solver_test

import (
	"context"
	"errors"
	"flag"
	"slices"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/internal/enginetest"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/testkit/rapidseed"
)

var shuffles = flag.Uint64("shuffles", 200, "how many deals of each game to check against the reference search")

func TestMain(m *testing.M) { rapidseed.Main(m) }

// verdictOn solves p, and fails the test unless a winnable verdict comes with a
// line that the engine accepts to the last card.
func verdictOn(t rapid.TB, p engine.Position) solver.Verdict {
	t.Helper()
	solution, err := solver.Solve(context.Background(), p)
	if err != nil {
		t.Fatalf("Solve(%v): %v", p.Layout(), err)
	}
	return replayed(t, p, solution)
}

func replayed(t rapid.TB, p engine.Position, solution solver.Solution) solver.Verdict {
	t.Helper()
	end := p
	for _, play := range solution.Line {
		var err error
		if end, err = end.Apply(play); err != nil {
			t.Fatalf("the line for %v: %v", p.Layout(), err)
		}
	}
	if won := solution.Verdict == solver.Winnable; won && end.Left() > 0 || !won && end != p {
		t.Fatalf("%v is %v, with the line %v", p.Layout(), solution.Verdict, solution.Line)
	}
	return solution.Verdict
}

// winnable is verdictOn for a position that must have a verdict.
func winnable(t rapid.TB, p engine.Position) bool {
	t.Helper()
	verdict := verdictOn(t, p)
	if verdict == solver.Unknown {
		t.Fatalf("%v has no verdict", p.Layout())
	}
	return verdict == solver.Winnable
}

func TestSolveSmallPositions(t *testing.T) {
	for _, tc := range []struct {
		name, game, piles string
		want              bool
	}{
		{"already cleared", "exit", "", true},
		{"one pair", "fourteen", "AS | KD", true},
		{"a card on its only partner", "fourteen", "AS KD", false},
		{"two pairs that block each other", "fourteen", "AS 2C | QH KD", false},
		{"only one of two Kings frees the Ace", "fourteen", "KC | AS | AH KD", true},
		{"a card with no partner", "fourteen", "7C | 7D | 7H", false},
		{"a Queen and King of one suit", "exit", "QS | KS", false},
		{"the last Queen and King must differ", "exit", "QC | KD | QH | KH", true},
		{"three Jacks in a pile", "exit", "JC JD JH | JS", false},
		{"a reserve card frees a pile", "nestor", "2C 9H | 2D; reserve 9S", true},
		{"an apex under its only partner", "pyramid", "6C | 7D", false},
		{"neighbours in the stock", "pyramid", "; stock 6C 7D", true},
		{"a pair in the waste needs another pass", "pyramid", "; waste 6C 7D", false},
		{"and has one", "pyramid", "; waste 6C 7D; redeals 1", true},
		{"a shift parts a pair", "baroness", "6C 7D", true},
		{"a full row has nowhere to shift", "baroness", "6C 7D | JC 2C | TC 3C | 9C 4C | QC AC", false},
		{"a last deal with no pair", "baroness", "QC | JC | TC | 9C | 8C; stock AC 2C 3C 4C 5C", false},
		{"three courts", "elevens", "JC | QD | KH", true},
		{"two courts", "elevens", "JC | QD", false},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := winnable(t, enginetest.Position(t, tc.game, tc.piles)); got != tc.want {
				t.Errorf("winnable = %v, want %v", got, tc.want)
			}
		})
	}
}

func TestSolveAgreesWithReferenceOnShuffles(t *testing.T) {
	for _, game := range enginetest.PairingGames() {
		t.Run(game.ID(), func(t *testing.T) {
			t.Parallel()
			for seed := range *shuffles {
				deal := game.Deal(seed)
				if got, want := winnable(t, deal.Position()), referenceWinnable(deal.Position()); got != want {
					t.Errorf("%s: winnable = %v, the reference says %v", deal.Code(), got, want)
				}
			}
		})
	}
}

func TestLastWinnableAgreesWithReferenceAlongPlayouts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// The reference is slow near the opening, which the shuffles cover.
		line := enginetest.Playouts(enginetest.PairingGames()...).Draw(t, "line")
		line = line[min(6, len(line)-1):]
		want := -1
		for i, p := range line {
			if winnable(t, p) {
				want = i
			}
		}
		if want >= 0 && !referenceWinnable(line[want]) || want+1 < len(line) && referenceWinnable(line[want+1]) {
			t.Fatalf("the reference does not see the win lost after position %d", want)
		}
		if got, err := solver.LastWinnable(t.Context(), line); got != want || err != nil {
			t.Fatalf("LastWinnable = %d, %v; want %d", got, err, want)
		}
	})
}

func TestLastWinnableOfNothing(t *testing.T) {
	if got, err := solver.LastWinnable(t.Context(), nil); got != -1 || err != nil {
		t.Errorf("LastWinnable(nil) = %d, %v; want -1", got, err)
	}
}

// TestWinnableShare covers more deals than the reference has time for, with the
// counts that it gives. Every win is replayed, so a wrong verdict either fails
// there or lowers the count.
func TestWinnableShare(t *testing.T) {
	const deals = 2000
	for id, want := range map[string]int{"fourteen": 1866, "exit": 1481} {
		game, got := enginetest.Game(t, id), 0
		for seed := range uint64(deals) {
			if winnable(t, game.Deal(seed).Position()) {
				got++
			}
		}
		if got != want {
			t.Errorf("%s: %d of the first %d deals are winnable, want %d", id, got, deals, want)
		}
	}
}

func TestSolveGivesEveryCallerTheSameLine(t *testing.T) {
	p := enginetest.Game(t, "exit").Deal(1).Position()
	want, err := solver.Solve(t.Context(), p)
	if err != nil || want.Verdict != solver.Winnable {
		t.Fatalf("Solve = %v, %v", want.Verdict, err)
	}
	var callers sync.WaitGroup
	for range 8 {
		callers.Go(func() {
			if got, err := solver.Solve(t.Context(), p); err != nil || !slices.Equal(got.Line, want.Line) {
				t.Errorf("Solve = %v, %v; want %v", got.Line, err, want.Line)
			}
		})
	}
	callers.Wait()
}

// endsLate is a context that ends just after Solve's opening check.
type endsLate struct {
	context.Context
	cancel context.CancelFunc
}

func (c endsLate) Err() error {
	defer c.cancel()
	return c.Context.Err()
}

func TestCancellation(t *testing.T) {
	p := enginetest.Game(t, "exit").Deal(1).Position()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for _, when := range []string{"during", "before"} {
		solution, err := solver.Solve(endsLate{ctx, cancel}, p)
		if solution.Verdict != solver.Unknown || solution.Line != nil || !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled %s the search: Solve = %v, %v", when, solution, err)
		}
	}
	if i, err := solver.LastWinnable(ctx, []engine.Position{p}); i != -1 || !errors.Is(err, context.Canceled) {
		t.Errorf("LastWinnable = %d, %v", i, err)
	}
}
