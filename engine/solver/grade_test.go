package solver_test

import (
	"hash/fnv"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/internal/enginetest"
	"github.com/impatience-race/impatience/engine/internal/splitmix"
	"github.com/impatience-race/impatience/engine/solver"
)

// band is the difficulty of a deal that random play clears with this chance.
func band(chance float64) solver.Difficulty {
	switch {
	case chance >= 0.15:
		return solver.Easy
	case chance >= 0.03:
		return solver.Medium
	default:
		return solver.Hard
	}
}

// Leaderboards are kept by difficulty, so these never change. The counts come
// from a Python implementation of the steps in docs/contributors/deal-format.md.
func TestGradeGolden(t *testing.T) {
	for _, tc := range []struct {
		code string
		wins int
		want solver.Difficulty
	}{
		{"exit-000000000001", 309, solver.Easy},
		{"exit-7K3M9QX2AB4D", 9, solver.Hard},
		{"exit-000000000002", 0, solver.Hard},
		{"fourteen-7K3M9QX2AB4D", 129, solver.Medium},
		{"fourteen-ZZZZZZZZZZZZ", 71, solver.Medium},
		{"fourteen-000000000000", 19, solver.Hard},
		{"nestor-R5G7AVTGNNE0", 91, solver.Medium},
		{"pyramid-NJRCTRSZG7QW", 92, solver.Medium},
		{"baroness-X8PN7VXNPHR1", 263, solver.Medium},
		{"elevens-S61C444SJ99W", 67, solver.Medium},
	} {
		deal, err := engine.ParseDeal(tc.code)
		if err != nil {
			t.Fatal(err)
		}
		if got := solver.Score(deal.Position(), 1000); got != tc.wins {
			t.Errorf("%s: %d playouts win, want %d", tc.code, got, tc.wins)
		}
		if got := solver.Grade(deal.Position()); got != tc.want {
			t.Errorf("%s: graded %s, want %s", tc.code, got, tc.want)
		}
	}
}

// referenceWins plays the 1,000 playouts through the engine.
func referenceWins(t *testing.T, opening engine.Position) int {
	t.Helper()
	hash := fnv.New64a()
	for _, card := range enginetest.Deck(opening) {
		hash.Write([]byte(card.String()))
	}
	random, wins := splitmix.Source(hash.Sum64()), 0
	for range 1000 {
		p := opening
		for plays := p.Plays(nil); len(plays) > 0; plays = p.Plays(plays[:0]) {
			var err error
			if p, err = p.Apply(plays[random.Below(len(plays))]); err != nil {
				t.Fatal(err)
			}
		}
		if p.Left() == 0 {
			wins++
		}
	}
	return wins
}

func TestGradeAgreesWithPlayoutsThroughTheEngine(t *testing.T) {
	for _, game := range enginetest.PairingGames() {
		for seed := range uint64(4) {
			p := game.Deal(seed).Position()
			if got, want := solver.Score(p, 1000), referenceWins(t, p); got != want {
				t.Errorf("%s: %d playouts win, want %d", game.Deal(seed).Code(), got, want)
			}
		}
	}
}

func TestGradeAtTheEdgesOfItsBands(t *testing.T) {
	game := enginetest.Game(t, "fourteen")
	for seed, wins := range map[uint64]int{349: 29, 475: 30, 198: 149, 30: 150} {
		p := game.Deal(seed).Position()
		if got := solver.Score(p, 1000); got != wins {
			t.Fatalf("seed %d: %d playouts win, want %d", seed, got, wins)
		}
		if got, want := solver.Grade(p), band(float64(wins)/1000); got != want {
			t.Errorf("%d wins are graded %s, want %s", wins, got, want)
		}
	}
}

func TestParseDifficulty(t *testing.T) {
	for text, want := range map[string]solver.Difficulty{"easy": solver.Easy, "Medium": solver.Medium, "HARD": solver.Hard} {
		if got, err := solver.ParseDifficulty(text + " "); got != want || err != nil {
			t.Errorf("ParseDifficulty(%q) = %q, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "expert"} {
		if _, err := solver.ParseDifficulty(text); err == nil || !strings.Contains(err.Error(), "easy, medium or hard") {
			t.Errorf("ParseDifficulty(%q): %v; want the choices", text, err)
		}
	}
}
