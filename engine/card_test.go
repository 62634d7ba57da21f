package engine_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/internal/enginetest"
	"github.com/impatience-race/impatience/internal/testkit/rapidseed"
)

func TestMain(m *testing.M) { rapidseed.Main(m) }

func TestEveryCardReadsBack(t *testing.T) {
	for i, rank := range "A23456789TJQK" {
		for _, suit := range []byte("CDHS") {
			text := string(rank) + string(suit)
			card, err := engine.ParseCard(text)
			if err != nil || card.String() != text || card.Rank() != i+1 || card.Suit() != suit {
				t.Errorf("ParseCard(%q) = %v of rank %d and suit %c, %v", text, card, card.Rank(), card.Suit(), err)
			}
		}
	}
}

func TestParseCardIsStrict(t *testing.T) {
	for _, text := range []string{"", "A", "10H", "th", "HT", "1S", "AX", "AS ", "A♠", "--"} {
		if card, err := engine.ParseCard(text); err == nil {
			t.Errorf("ParseCard(%q) = %v, want an error", text, card)
		}
	}
}

func TestZeroCardIsNoCard(t *testing.T) {
	var none engine.Card
	if none.Rank() != 0 || none.Suit() != 0 || none.String() != "--" {
		t.Errorf("got %v of rank %d and suit %d", none, none.Rank(), none.Suit())
	}
	if data, err := json.Marshal(none); err == nil {
		t.Errorf("marshalled as %s", data)
	}
}

func TestCardsAreJSONStrings(t *testing.T) {
	const want = `["AS","TH"]`
	cards := enginetest.Cards(t, "AS TH")
	if got, err := json.Marshal(cards); string(got) != want || err != nil {
		t.Errorf("Marshal = %s, %v", got, err)
	}
	var back []engine.Card
	if err := json.Unmarshal([]byte(want), &back); err != nil || !slices.Equal(back, cards) {
		t.Errorf("Unmarshal = %v, %v", back, err)
	}
	for _, bad := range []string{`"AQI="`, `[1]`, `["1S"]`, `[{}]`} {
		if err := json.Unmarshal([]byte(bad), &back); err == nil {
			t.Errorf("%s was read as %v", bad, back)
		}
	}
}
