package engine_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/internal/enginetest"
)

func draw(t *testing.T) engine.Play {
	t.Helper()
	play, err := engine.NewPlay(engine.Draw, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	return play
}

func shift(t *testing.T, card string, to int) engine.Play {
	t.Helper()
	play, err := engine.NewPlay(engine.Shift, enginetest.Cards(t, card), to)
	if err != nil {
		t.Fatal(err)
	}
	return play
}

func TestPlays(t *testing.T) {
	remove := func(cards string) engine.Play { return enginetest.Remove(t, cards) }
	for _, tc := range []struct {
		game, before string
		play         engine.Play
		after        string // or the refusal, which ends in a full stop
	}{
		{"nestor", "2C 9H; reserve 9S 4D", remove("9H 9S"), "2C; reserve 4D"},
		{"nestor", "; reserve 9S 4D 9H", remove("9H 9S"), "; reserve 4D"},
		{"nestor", "2C", draw(t), "Nestor has no draw."},
		{"nestor", "2C 9H", shift(t, "9H", 1), "In Nestor a card never moves to another pile."},

		{"pyramid", "2C | 6C | 7D", remove("6C 7D"), "2C"},
		{"pyramid", "KC | | 7D", remove("KC"), "The King of clubs is not exposed: it is under the 7 of diamonds."},
		{"pyramid", "6C | 7D", remove("6C 7D"), "The 6 of clubs is not exposed: it is under the 7 of diamonds."},
		{"pyramid", "; stock 2C 6C; waste 3C 7D", remove("6C 7D"), "; stock 2C; waste 3C"},
		{"pyramid", "; stock 7D 6C", remove("6C 7D"), "The 7 of diamonds is still in the stock."},
		{"pyramid", "; waste KC 6C", remove("KC"), "The King of clubs is not exposed: it is under the 6 of clubs."},
		{"pyramid", "; stock 2C 3C; waste 4C; redeals 2", draw(t), "; stock 2C; waste 4C 3C; redeals 2"},
		{"pyramid", "AC; waste 4C 3C 2C; redeals 2", draw(t), "AC; stock 2C 3C 4C; redeals 1"},
		{"pyramid", "AC; waste 4C", draw(t), "That was the last pass through the stock."},
		{"pyramid", "AC; redeals 2", draw(t), "The stock is empty."},

		{"baroness", "2C KC", remove("KC"), "2C"},
		{"baroness", "AC; stock TC 9C 8C 7C 6C 5D 4D 3D 2D AD", draw(t), "AC AD | 2D | 3D | 4D | 5D; stock TC 9C 8C 7C 6C"},
		{"baroness", "AC; stock 7C 6C 5D 4D 3D 2D AD", draw(t), "AC AD | 2D | 3D | 4D | 5D; reserve 6C 7C"},
		{"baroness", "AC", draw(t), "The stock is empty."},
		{"baroness", "| 2C 3C | 4C", shift(t, "3C", 0), "3C | 2C | 4C"},
		{"baroness", "2C | 4C", shift(t, "2C", 4), "| 4C | | | 2C"},
		{"baroness", "2C | 4C", shift(t, "2C", 1), "A card moves only to an empty pile, and that one has the 4 of clubs."},
		{"baroness", "2C", shift(t, "2C", 5), "There is no pile with the index 5: they run from 0 to 4."},
		{"baroness", "; reserve 2C", shift(t, "2C", 0), "The 2 of clubs is in the reserve, and cannot be moved to a pile."},
		{"baroness", "7D; stock 6C", remove("6C 7D"), "The 6 of clubs is still in the stock."},

		{"elevens", "KH|2C|JC|3C|QD|4C|2D|3D|4D; stock AC AD", remove("JC QD KH"), "AD|2C|AC|3C||4C|2D|3D|4D"},
		{"elevens", "JC|QD", remove("JC QD"), "The Jack of clubs and the Queen of diamonds are not a pair. A Jack, a Queen and a King leave together."},
		{"elevens", "JC|QD|KH|KS", remove("JC QD KH KS"), "Those 4 cards do not go together. A Jack, a Queen and a King leave together."},
	} {
		before := enginetest.Position(t, tc.game, tc.before)
		got, err := before.Apply(tc.play)
		if strings.HasSuffix(tc.after, ".") {
			if err == nil || err.Error() != tc.after || got != before {
				t.Errorf("%s %q, %v: %v; want %q and no change", tc.game, tc.before, tc.play, err, tc.after)
			}
		} else if err != nil || got != enginetest.Position(t, tc.game, tc.after) {
			t.Errorf("%s %q, %v: %+v, %v; want %q", tc.game, tc.before, tc.play, got.Layout(), err, tc.after)
		}
	}
}

func TestADeadEndAllowsForDrawsAndShifts(t *testing.T) {
	for _, tc := range []struct {
		game, position string
		want           bool
	}{
		{"pyramid", "6C; stock 7D 2C 3C", false},
		{"pyramid", "6C; stock 2C 3C 4C; redeals 2", true},
		{"pyramid", "6C; waste 7D 2C; redeals 1", false},
		{"pyramid", "6C; waste 7D 2C", true},
		{"pyramid", "AC; stock 7D 6C 2C", false},
		{"baroness", "7D 2C | 6C", false},
		{"baroness", "2C | 3C", true},
		{"baroness", "7D 2C 3C | 6C | 4C | 4D", true},
		{"baroness", "7D 2C 3C | 6C | 4C", false},
		{"baroness", "QC; stock AC 2C 3C 4C 5C", true},
		{"baroness", "QC; stock KC 2C 3C 4C 5C", false},
		{"elevens", "JC | QD | 5C", true},
	} {
		if got := enginetest.Position(t, tc.game, tc.position).DeadEnd(); got != tc.want {
			t.Errorf("%s %q: DeadEnd = %v", tc.game, tc.position, got)
		}
	}
}

func TestLayoutJSONHasThePartsThatTheGameHas(t *testing.T) {
	for id, want := range map[string]string{
		"nestor":   `]],"reserve":[]}`,
		"pyramid":  `]],"stock":[],"waste":[]}`,
		"baroness": `]],"stock":[],"reserve":[]}`,
		"elevens":  `]],"stock":[]}`,
	} {
		if got, err := json.Marshal(enginetest.Position(t, id, "").Layout()); !strings.HasSuffix(string(got), want) {
			t.Errorf("%s: %s, %v", id, got, err)
		}
	}
}

func TestNewPositionRefusesWhatPlayCannotReach(t *testing.T) {
	for _, tc := range []struct {
		game  string
		spoil func(*engine.Layout)
		want  string
	}{
		{"pyramid", func(l *engine.Layout) { l.Piles[0] = nil }, "pile 1 is empty, but the"},
		{"pyramid", func(l *engine.Layout) { l.Redeals = 3 }, "at most 2 redeals"},
		{"pyramid", func(l *engine.Layout) { l.Waste = l.Stock[:1] }, "the waste repeats the"},
		{"elevens", func(l *engine.Layout) { l.Piles[4] = nil }, "pile 5 is empty, but the stock would have filled it"},
		{"nestor", func(l *engine.Layout) { l.Stock, l.Reserve = l.Reserve, nil }, "the stock holds at most 0 cards, not 4"},
	} {
		game := enginetest.Game(t, tc.game)
		layout := game.Deal(0).Position().Layout()
		tc.spoil(&layout)
		if _, err := game.NewPosition(layout); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%s: %v; want %q", tc.game, err, tc.want)
		}
	}
}
