package engine_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/internal/enginetest"
)

func TestIndependentPairs(t *testing.T) {
	for _, game := range engine.Games() {
		enginetest.Independent(t, game.ID()+"-pairs.json", func(t *testing.T, tables [][][]engine.Card) {
			if !maps.Equal(playSet(t, game.Matches()), playSet(t, tables[0])) {
				t.Errorf("Matches = %v, want %v", game.Matches(), tables[0])
			}
		})
	}
}

type playoutRecord struct {
	engine.Layout
	Number int
	Steps  []struct {
		Legal [][]engine.Card
		Play  []engine.Card // none in the last step
	}
	Won bool
}

func TestIndependentPlayouts(t *testing.T) {
	for _, game := range engine.Games() {
		enginetest.Independent(t, game.ID()+"-playouts.jsonl", func(t *testing.T, records []playoutRecord) {
			for _, record := range records {
				replay(t, game, record)
			}
		})
	}
}

func replay(t *testing.T, game *engine.Game, record playoutRecord) {
	t.Helper()
	// The files give each reserve card as a pile after the others.
	piles := len(game.Deal(0).Position().Layout().Piles)
	p, err := game.NewPosition(engine.Layout{Piles: record.Piles[:piles], Reserve: slices.Concat(record.Piles[piles:]...)})
	if err != nil {
		t.Fatalf("deal %d: %v", record.Number, err)
	}
	for i, step := range record.Steps {
		got, want := p.Plays(nil), playSet(t, step.Legal)
		if len(got) != len(want) || slices.ContainsFunc(got, func(play engine.Play) bool { return !want[play] }) {
			t.Fatalf("deal %d, step %d: Plays = %v, want %v", record.Number, i+1, got, step.Legal)
		}
		if step.Play == nil {
			break
		}
		if p, err = checkMove(p, step.Play); err != nil {
			t.Fatalf("deal %d, step %d: %v", record.Number, i+1, err)
		}
	}
	if (p.Left() == 0) != record.Won || p.DeadEnd() == record.Won {
		t.Errorf("deal %d ends with %d left and DeadEnd = %v, but won = %v", record.Number, p.Left(), p.DeadEnd(), record.Won)
	}
}
