package wire

import (
	"testing"

	"github.com/impatience-race/impatience/engine"
)

func TestALayoutIsAppendedAsEncodingJSONWritesIt(t *testing.T) {
	for _, game := range engine.Games() {
		deal, err := engine.ParseDeal(game.ID() + "-7K3M9QX2AB4D")
		if err != nil {
			t.Fatal(err)
		}
		position := deal.Position()
		for range 100 {
			want := Encode(position.Layout())
			if got := appendLayout(nil, position.Layout()); string(got[1:]) != string(want[1:len(want)-1]) {
				t.Fatalf("%s:\n got %s\nwant %s", game.ID(), got, want)
			}
			if plays := position.Plays(nil); len(plays) > 0 {
				position, _ = position.Apply(plays[0])
			}
		}
	}
}

func TestAnIDIsEscapedIfItMustBe(t *testing.T) {
	for _, id := range []string{"", "bot-1", `a"b`, `a\b`, "a\nb", "é"} {
		if got, want := appendID(nil, id), Encode(id); string(got) != string(want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
