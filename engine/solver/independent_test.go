package solver_test

import (
	"math"
	"testing"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/internal/enginetest"
	"github.com/impatience-race/impatience/engine/solver"
)

type verdictRecord struct {
	engine.Layout
	Winnable bool
	Chance   float64 // exactly, that random play clears the deal
}

func TestIndependentVerdicts(t *testing.T) {
	for _, game := range engine.Games() {
		enginetest.Independent(t, game.ID()+"-verdicts.jsonl", func(t *testing.T, records []verdictRecord) {
			t.Parallel()
			for i, record := range records {
				p, err := game.NewPosition(record.Layout)
				if err != nil {
					t.Fatal(err)
				}
				if got := winnable(t, p); got != record.Winnable {
					t.Errorf("line %d: winnable = %v, want %v", i+1, got, record.Winnable)
				}
				// A grade comes from a sample, so near a boundary either side is right.
				margin := 4 * math.Sqrt(record.Chance*(1-record.Chance)/1000)
				if got := solver.Grade(p); got != band(record.Chance-margin) && got != band(record.Chance+margin) {
					t.Errorf("line %d: graded %s with a chance of %.3f", i+1, got, record.Chance)
				}
			}
		})
	}
}
