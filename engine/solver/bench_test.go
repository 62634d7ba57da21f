package solver_test

import (
	"testing"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/internal/enginetest"
	"github.com/impatience-race/impatience/engine/solver"
)

// benchmarkShuffles calls f on the deals with seeds 0, 1, 2 and so on. A few
// lost deals dominate a search's mean, so compare two searches over the same
// deals, with a count such as -benchtime 20000x.
func benchmarkShuffles(b *testing.B, games []*engine.Game, f func(engine.Position)) {
	b.Helper()
	for _, game := range games {
		b.Run(game.ID(), func(b *testing.B) {
			b.ReportAllocs()
			for seed := uint64(0); b.Loop(); seed++ {
				f(game.Deal(seed).Position())
			}
		})
	}
}

func BenchmarkSolve(b *testing.B) {
	benchmarkShuffles(b, engine.Games(), func(p engine.Position) {
		if _, err := solver.Solve(b.Context(), p); err != nil {
			b.Error(err)
		}
	})
}

func BenchmarkReference(b *testing.B) {
	benchmarkShuffles(b, enginetest.PairingGames(), func(p engine.Position) { referenceWinnable(p) })
}

func BenchmarkGrade(b *testing.B) {
	benchmarkShuffles(b, engine.Games(), func(p engine.Position) { solver.Grade(p) })
}

// BenchmarkShares reports what a shuffle turns out to be, in percent of all.
func BenchmarkShares(b *testing.B) {
	for _, game := range engine.Games() {
		b.Run(game.ID(), func(b *testing.B) {
			counts := make(map[string]int)
			for seed := uint64(0); b.Loop(); seed++ {
				p := game.Deal(seed).Position()
				verdict := verdictOn(b, p)
				counts[verdict.String()]++
				if verdict == solver.Winnable {
					counts[string(solver.Grade(p))]++
				}
			}
			reportShares(b, counts)
		})
	}
}

// BenchmarkOnePass does the same for Pyramid with no redeal, which has a published figure.
func BenchmarkOnePass(b *testing.B) {
	game, counts := enginetest.Game(b, "pyramid"), make(map[string]int)
	for seed := uint64(0); b.Loop(); seed++ {
		layout := game.Deal(seed).Position().Layout()
		layout.Redeals = 0
		p, err := game.NewPosition(layout)
		if err != nil {
			b.Fatal(err)
		}
		counts[verdictOn(b, p).String()]++
	}
	reportShares(b, counts)
}

func reportShares(b *testing.B, counts map[string]int) {
	b.Helper()
	for outcome, n := range counts {
		b.ReportMetric(100*float64(n)/float64(b.N), "%"+outcome)
	}
}
