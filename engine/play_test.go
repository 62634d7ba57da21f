package engine_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/internal/enginetest"
)

// everyPlay returns, legal or not: the removal of each card, each two cards and
// each of the game's larger matches, each shift to the first six piles, and the draw.
func everyPlay(game *engine.Game) []engine.Play {
	var plays []engine.Play
	add := func(action engine.Action, to int, cards ...engine.Card) {
		play, _ := engine.NewPlay(action, cards, to)
		plays = append(plays, play)
	}
	deck := enginetest.Deck(game.Deal(0).Position())
	for i, a := range deck {
		add(engine.Remove, 0, a)
		for _, b := range deck[:i] {
			add(engine.Remove, 0, a, b)
		}
		for to := range 6 {
			add(engine.Shift, to, a)
		}
	}
	for _, match := range game.Matches() {
		if len(match) > 2 {
			add(engine.Remove, 0, match...)
		}
	}
	add(engine.Draw, 0)
	return plays
}

func playSet(t *testing.T, removals [][]engine.Card) map[engine.Play]bool {
	t.Helper()
	set := make(map[engine.Play]bool)
	for _, cards := range removals {
		play, err := engine.NewPlay(engine.Remove, cards, 0)
		if err != nil {
			t.Fatal(err)
		}
		set[play] = true
	}
	return set
}

func TestPlayIgnoresCardOrder(t *testing.T) {
	play := enginetest.Remove(t, "KD AS")
	if play != enginetest.Remove(t, "AS KD") || play.Action() != engine.Remove || play.String() != "remove AS KD" {
		t.Errorf("got %v", play)
	}
}

func TestPlayJSON(t *testing.T) {
	for text, play := range map[string]engine.Play{
		`{"action":"remove","cards":["AS","KD"]}`:  enginetest.Remove(t, "KD AS"),
		`{"action":"shift","cards":["7H"],"to":0}`: shift(t, "7H", 0),
		`{"action":"draw"}`:                        draw(t),
		`null`:                                     {},
	} {
		if got, err := json.Marshal(play); string(got) != text || err != nil {
			t.Errorf("Marshal(%v) = %s, %v", play, got, err)
		}
		var back engine.Play
		if err := json.Unmarshal([]byte(text), &back); back != play || err != nil {
			t.Errorf("Unmarshal(%s) = %v, %v", text, back, err)
		}
	}
}

func TestMalformedPlaysNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		`{"action":"juggle","cards":["AS","KD"]}`:    `There is no play called "juggle".`,
		`{"action":"shift","cards":["7H"]}`:          `A shift needs "to"`,
		`{"action":"shift","cards":["7H"],"to":300}`: `A shift needs "to"`,
		`{"action":"shift","to":1}`:                  "Name the one card to shift.",
		`{"action":"remove"}`:                        "Name the cards to remove.",
		`{"action":"remove","cards":["7S","7S"]}`:    "The 7 of spades is named twice.",
		`{"action":"remove","cards":["AS",null]}`:    "One of the cards is blank.",
		`{"action":"remove","cards":["AS","KX"]}`:    `"KX" is not a card`,
	} {
		var play engine.Play
		if err := json.Unmarshal([]byte(text), &play); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v; want %q", text, err, want)
		}
	}
}
