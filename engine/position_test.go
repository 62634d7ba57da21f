package engine_test

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/internal/enginetest"
)

func TestApplyTellsThePlayerWhy(t *testing.T) {
	p := enginetest.Position(t, "exit", "AC 5D TH | QS | KS | AD | 6C")
	for cards, want := range map[string]string{
		"AC TH":    "The Ace of clubs is not exposed: it is under the 10 of hearts.",
		"AD TS":    "The 10 of spades has already been removed.",
		"AD 6C":    "The Ace of diamonds and the 6 of clubs are not a pair. Each Ace pairs with a 10 to make 11.",
		"KS QS":    "The Queen of spades and the King of spades are not a pair. A Queen pairs with a King of a different suit.",
		"KS":       "Cards are removed two at a time.",
		"AD TH 6C": "Cards are removed two at a time.",
	} {
		got, err := p.Apply(enginetest.Remove(t, cards))
		if err == nil || err.Error() != want || got != p {
			t.Errorf("removing %s: %v; want %q and no change", cards, err, want)
		}
	}
	if _, err := p.Apply(engine.Play{}); err == nil {
		t.Error("the zero Play was accepted")
	}
}

func TestDeadEnd(t *testing.T) {
	for piles, want := range map[string]bool{
		"":              false,
		"QS | KH":       false,
		"QS | KS":       true,
		"JS":            true,
		"JS JH | AC 5D": true,
	} {
		if got := enginetest.Position(t, "exit", piles).DeadEnd(); got != want {
			t.Errorf("%q: DeadEnd = %v, want %v", piles, got, want)
		}
	}
}

func TestPlaysAreAppendedInPileOrder(t *testing.T) {
	p := enginetest.Position(t, "fourteen", "7S | KD | | 7C | AH | 7H")
	want := []engine.Play{{}}
	for _, cards := range []string{"7S 7C", "7S 7H", "KD AH", "7C 7H"} {
		want = append(want, enginetest.Remove(t, cards))
	}
	if got := p.Plays([]engine.Play{{}}); !slices.Equal(got, want) {
		t.Errorf("Plays = %v, want %v", got, want)
	}
}

func TestLayoutJSONKeepsEmptiedPiles(t *testing.T) {
	const want = `{"piles":[[],["2C","TH"],[],[],[],[],[],[],[],[],[]]}`
	if got, err := json.Marshal(enginetest.Position(t, "exit", "| 2C TH").Layout()); string(got) != want || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestLayoutSharesNothing(t *testing.T) {
	p := enginetest.Position(t, "exit", "AC | 2C")
	piles := p.Layout().Piles
	piles[0][0] = piles[1][0]
	piles[0] = append(piles[0], engine.Card{})
	if piles[1][0].String() != "2C" || p != enginetest.Position(t, "exit", "AC | 2C") {
		t.Errorf("changing one pile gave the layout %v and the position %v", piles, p.Layout())
	}
}

func TestNewPositionRefusesImpossibleLayouts(t *testing.T) {
	game := enginetest.Game(t, "exit")
	for want, spoil := range map[string]func([][]engine.Card) [][]engine.Card{
		"the game has 11 piles, not 10":         func(p [][]engine.Card) [][]engine.Card { return p[1:] },
		"pile 11 holds at most 2 cards, not 5":  func(p [][]engine.Card) [][]engine.Card { p[0], p[10] = p[10], p[0]; return p },
		"pile 3 repeats the Queen of hearts":    func(p [][]engine.Card) [][]engine.Card { p[2][1] = p[0][0]; return p },
		"pile 1 has a blank in place of a card": func(p [][]engine.Card) [][]engine.Card { p[0][4] = engine.Card{}; return p },
	} {
		_, err := game.NewPosition(engine.Layout{Piles: spoil(game.Deal(0).Position().Layout().Piles)})
		if err == nil || err.Error() != want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEveryReachedPositionIsConsistent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for i, p := range enginetest.Playouts().Draw(t, "line") {
			if p.Left() != 52-2*i {
				t.Fatalf("%d cards are left after %d plays", p.Left(), i)
			}
			if want := p.Left() > 0 && len(p.Plays(nil)) == 0; p.DeadEnd() != want {
				t.Fatalf("%v: DeadEnd = %v", p.Layout(), !want)
			}
			if back, err := p.Game().NewPosition(p.Layout()); back != p || err != nil {
				t.Fatalf("%v is not equal to the position made from its layout: %v", p.Layout(), err)
			}
		}
	})
}

func TestApplyAcceptsExactlyTheListedPlaysAndTakesOnlyTheirCards(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := rapid.SampledFrom(enginetest.Playouts().Draw(t, "line")).Draw(t, "position")
		listed := p.Plays(nil)
		for play := range everyPair(p.Game()) {
			next, err := p.Apply(play)
			if (err == nil) != slices.Contains(listed, play) {
				t.Fatalf("%v lists %v, but %v gives: %v", p.Layout(), listed, play, err)
			}
			if err != nil {
				continue
			}
			want := p.Layout()
			for i, pile := range want.Piles {
				want.Piles[i] = slices.DeleteFunc(pile, func(c engine.Card) bool { return slices.Contains(play.Cards(), c) })
			}
			if !reflect.DeepEqual(next.Layout(), want) {
				t.Fatalf("%v after %v is %v", p.Layout(), play, next.Layout())
			}
		}
	})
}

func TestCheckingAMoveDoesNotAllocate(t *testing.T) {
	for _, game := range engine.Games() {
		p := game.Deal(1).Position()
		buf := p.Plays(nil)
		cards := buf[0].Cards()
		allocs := testing.AllocsPerRun(100, func() {
			if next, err := checkMove(p, cards); err != nil || next.DeadEnd() != (len(next.Plays(buf[:0])) == 0) {
				t.Fatalf("removing %v: %v", cards, err)
			}
		})
		if allocs != 0 {
			t.Errorf("%s: %v allocations", game.ID(), allocs)
		}
	}
}

// checkMove does what a server does with the cards in a racer's message.
func checkMove(p engine.Position, cards []engine.Card) (engine.Position, error) {
	play, err := engine.NewPlay(engine.Remove, cards, 0)
	if err != nil {
		return p, err
	}
	return p.Apply(play)
}

func BenchmarkMove(b *testing.B) {
	for _, game := range engine.Games() {
		b.Run(game.ID(), func(b *testing.B) {
			p := game.Deal(1).Position()
			var moves [][]engine.Card
			for _, play := range p.Plays(nil) {
				moves = append(moves, play.Cards())
			}
			b.ReportAllocs()
			for i := 0; b.Loop(); i = (i + 1) % len(moves) {
				if _, err := checkMove(p, moves[i]); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
