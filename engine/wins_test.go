package engine_test

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"testing"

	"github.com/impatience-race/impatience/engine"
)

// win is a game as someone might have kept it, from the release that brought its rules.
type win struct {
	Rules string `json:"rules"`
	Code  string `json:"code"`
	// Offered sums the legal plays at each step, which shows rules that have become
	// looser, as the line itself shows those that have become stricter.
	Offered int           `json:"offered"`
	Line    []engine.Play `json:"line"`
}

// Stored races are replayed under their rules profiles, so the file only ever gains lines.
func TestKeptWinsStillWin(t *testing.T) {
	text, err := os.ReadFile("testdata/wins.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	unpinned := engine.Games()
	for line := range bytes.Lines(text) {
		var w win
		if err := json.Unmarshal(line, &w); err != nil {
			t.Fatal(err)
		}
		if again, err := json.Marshal(w); !bytes.Equal(again, bytes.TrimSpace(line)) {
			t.Errorf("%s is now written as %s, %v", w.Code, again, err)
		}
		t.Run(w.Code, w.replay)
		unpinned = slices.DeleteFunc(unpinned, func(g *engine.Game) bool { return g.Rules() == w.Rules })
	}
	for _, game := range unpinned {
		t.Errorf("testdata/wins.jsonl has no win under %s", game.Rules())
	}
}

func (w win) replay(t *testing.T) {
	game, err := engine.GameByRules(w.Rules)
	if err != nil {
		t.Fatal(err)
	}
	deal, err := engine.ParseDeal(w.Code)
	if err != nil {
		t.Fatal(err)
	}
	p, err := game.NewPosition(deal.Position().Layout())
	if err != nil {
		t.Fatal(err)
	}
	offered := 0
	for i, play := range w.Line {
		offered += len(p.Plays(nil))
		if p, err = p.Apply(play); err != nil {
			t.Fatalf("play %d, %v: %v", i+1, play, err)
		}
	}
	if p.Left() != 0 || offered != w.Offered {
		t.Errorf("%d cards are left and %d plays were on offer, want 0 and %d", p.Left(), offered, w.Offered)
	}
}
