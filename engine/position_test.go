package engine_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/internal/enginetest"
	"github.com/impatience-race/impatience/internal/games/rulebook"
)

func TestApplyTellsThePlayerWhy(t *testing.T) {
	p := enginetest.Position(t, "exit", "AC 5D TH | QS | KS | AD | 6C")
	for cards, want := range map[string]string{
		"AC TH":    "The Ace of clubs is not exposed: it is under the 10 of hearts.",
		"AD TS":    "The 10 of spades has already been removed.",
		"AD 6C":    "The Ace of diamonds and the 6 of clubs are not a pair. Each Ace pairs with a 10 to make 11.",
		"KS QS":    "The Queen of spades and the King of spades are not a pair. A Queen pairs with a King of a different suit.",
		"KS":       "The King of spades cannot leave alone. A King pairs with a Queen of a different suit.",
		"AD TH 6C": "Those 3 cards do not go together. Each Ace pairs with a 10 to make 11.",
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
		line := enginetest.Playouts(engine.Games()...).Draw(t, "line")
		for i, p := range line {
			if p.DeadEnd() && line[len(line)-1].Left() != p.Left() {
				t.Fatalf("cards were removed after the dead end %+v", p.Layout())
			}
			if p.Left() > 0 && len(p.Plays(nil)) == 0 && !p.DeadEnd() {
				t.Fatalf("position %d has no play, and is no dead end", i)
			}
			if back, err := p.Game().NewPosition(p.Layout()); back != p || err != nil {
				t.Fatalf("%+v is not equal to the position made from its layout: %v", p.Layout(), err)
			}
		}
	})
}

func TestApplyAcceptsExactlyTheListedPlaysAndTakesOnlyTheirCards(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := rapid.SampledFrom(enginetest.Playouts(engine.Games()...).Draw(t, "line")).Draw(t, "position")
		listed, accepted := p.Plays(nil), 0
		for _, play := range everyPlay(p.Game()) {
			next, err := p.Apply(play)
			if (err == nil) != slices.Contains(listed, play) || err != nil && next != p {
				t.Fatalf("%+v lists %v, but %v gives: %v", p.Layout(), listed, play, err)
			}
			if err != nil {
				continue
			}
			accepted++
			removed := func(c engine.Card) bool { return play.Action() == engine.Remove && slices.Contains(play.Cards(), c) }
			want, got := slices.DeleteFunc(enginetest.Deck(p), removed), enginetest.Deck(next)
			if play.Action() != engine.Remove || rulebook.Of(p.Game()).Mechanics.Stock == rulebook.Refill {
				byName := func(a, b engine.Card) int { return strings.Compare(a.String(), b.String()) }
				slices.SortFunc(want, byName)
				slices.SortFunc(got, byName)
			}
			if !slices.Equal(got, want) || next.Left() != len(want) {
				t.Fatalf("%+v after %v is %+v", p.Layout(), play, next.Layout())
			}
		}
		if accepted != len(listed) {
			t.Fatalf("%+v lists %v, of which %d are accepted", p.Layout(), listed, accepted)
		}
	})
}

// removable returns a game's first opening that has a removal, and all of those.
func removable(game *engine.Game) (p engine.Position, removals [][]engine.Card) {
	for seed := uint64(1); removals == nil; seed++ {
		p = game.Deal(seed).Position()
		for _, play := range p.Plays(nil) {
			if play.Action() == engine.Remove {
				removals = append(removals, play.Cards())
			}
		}
	}
	return p, removals
}

func TestCheckingAMoveDoesNotAllocate(t *testing.T) {
	for _, game := range engine.Games() {
		p, removals := removable(game)
		plays := p.Plays(nil)
		allocs := testing.AllocsPerRun(100, func() {
			if _, err := checkMove(p, removals[0]); err != nil {
				t.Fatalf("removing %v: %v", removals[0], err)
			}
			if _, err := p.Apply(p.Plays(plays[:0])[len(plays)-1]); err != nil {
				t.Fatal(err)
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
			p, moves := removable(game)
			b.ReportAllocs()
			for i := 0; b.Loop(); i = (i + 1) % len(moves) {
				if _, err := checkMove(p, moves[i]); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
