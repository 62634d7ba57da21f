package engine_test

import (
	"encoding/json"
	"iter"
	"slices"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/internal/enginetest"
)

// everyPair yields the removal of each two cards in the deck, legal or not.
func everyPair(game *engine.Game) iter.Seq[engine.Play] {
	deck := slices.Concat(game.Deal(0).Position().Layout().Piles...)
	return func(yield func(engine.Play) bool) {
		for i, a := range deck {
			for _, b := range deck[:i] {
				if play, _ := engine.NewPlay(engine.Remove, []engine.Card{a, b}, 0); !yield(play) {
					return
				}
			}
		}
	}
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
		`{"action":"remove","cards":["AS","KD"]}`: enginetest.Remove(t, "KD AS"),
		`null`: {},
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
		`{"action":"juggle","cards":["AS","KD"]}`: `There is no play called "juggle".`,
		`{"action":"remove"}`:                     "Name the cards to remove.",
		`{"action":"remove","cards":["7S","7S"]}`: "The 7 of spades is named twice.",
		`{"action":"remove","cards":["AS",null]}`: "One of the cards is blank.",
		`{"action":"remove","cards":["AS","KX"]}`: `"KX" is not a card`,
	} {
		var play engine.Play
		if err := json.Unmarshal([]byte(text), &play); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v; want %q", text, err, want)
		}
	}
}
