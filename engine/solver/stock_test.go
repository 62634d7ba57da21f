package solver_test

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/internal/enginetest"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/games/rulebook"
)

var smallPositions = flag.Int("small-positions", 300, "how many small positions of each game to search exhaustively")

// exhaustive tries every play of the engine from every position that it reaches.
func exhaustive(p engine.Position, seen map[engine.Position]bool) bool {
	if p.Left() == 0 || seen[p] {
		return p.Left() == 0
	}
	seen[p] = true
	return slices.ContainsFunc(p.Plays(nil), func(play engine.Play) bool {
		next, err := p.Apply(play)
		return err == nil && exhaustive(next, seen)
	})
}

// smallPosition scatters a few whole matches over a game's table, so that only
// their arrangement can lose it.
func smallPosition(game *engine.Game, random *rand.Rand) engine.Position {
	model, matches := game.Deal(0).Position().Layout(), game.Matches()
	for {
		var cards []engine.Card
		for size := 6 + random.IntN(11); len(cards) < size; {
			match := matches[random.IntN(len(matches))]
			if !slices.ContainsFunc(match, func(c engine.Card) bool { return slices.Contains(cards, c) }) {
				cards = append(cards, match...)
			}
		}
		random.Shuffle(len(cards), func(i, j int) { cards[i], cards[j] = cards[j], cards[i] })
		take := func(most int) []engine.Card {
			taken := cards[:min(random.IntN(most+1), len(cards))]
			cards = cards[len(taken):]
			return taken
		}
		l := engine.Layout{Piles: make([][]engine.Card, len(model.Piles)), Redeals: random.IntN(model.Redeals + 1)}
		switch rulebook.Of(game).Mechanics.Stock {
		case rulebook.Refill: // it takes more cards than this to jam a grid
			cards = enginetest.Deck(game.Deal(random.Uint64()).Position())
			for _, gone := range someMatches(game, cards, random) {
				cards = slices.DeleteFunc(cards, func(c engine.Card) bool { return c == gone })
			}
			l.Piles, l.Stock, cards = slices.Collect(slices.Chunk(cards[:len(l.Piles)], 1)), cards[len(l.Piles):], nil
		case rulebook.ToWaste:
			l.Stock, l.Waste = take(6), take(4)
			for i := range cards {
				l.Piles[i] = cards[i : i+1]
			}
			cards = nil
		default:
			if model.Stock != nil {
				l.Stock = take(12)
			}
			l.Reserve = take(len(model.Reserve))
			for i := range l.Piles[:5] {
				l.Piles[i] = take(4)
			}
		}
		if p, err := game.NewPosition(l); err == nil && len(cards) == 0 {
			return p
		}
	}
}

// someMatches returns the cards of some whole matches, which leave about 26 behind.
func someMatches(game *engine.Game, deck []engine.Card, random *rand.Rand) (gone []engine.Card) {
	for matches := game.Matches(); len(deck)-len(gone) > 26; {
		match := matches[random.IntN(len(matches))]
		if !slices.ContainsFunc(match, func(c engine.Card) bool { return slices.Contains(gone, c) }) {
			gone = append(gone, match...)
		}
	}
	return gone
}

func TestEverySearchAgreesWithAnExhaustiveOneOnSmallPositions(t *testing.T) {
	for _, game := range engine.Games() {
		t.Run(game.ID(), func(t *testing.T) {
			t.Parallel()
			random, wins := rand.New(rand.NewPCG(1, 2)), 0
			for range *smallPositions {
				p := smallPosition(game, random)
				want := exhaustive(p, map[engine.Position]bool{})
				general := replayed(t, p, solver.SolveGeneral(p))
				if got := winnable(t, p); got != want || general != verdictOn(t, p) {
					t.Fatalf("%+v: winnable = %v, and the general search says %v; want %v", p.Layout(), got, general, want)
				}
				if want {
					wins++
				}
			}
			t.Logf("%d of %d are winnable", wins, *smallPositions)
			if rare := *smallPositions / 50; wins < rare || wins > *smallPositions-rare {
				t.Error("the positions do not test both verdicts")
			}
		})
	}
}

func TestFollowingHintsWins(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := enginetest.Deals(engine.Games()...).Draw(t, "deal").Position()
		if verdictOn(t, p) != solver.Winnable {
			return
		}
		for seen := map[engine.Position]bool{}; p.Left() > 0; {
			solution, err := solver.Solve(t.Context(), p)
			if solution.Verdict != solver.Winnable || seen[p] {
				t.Fatalf("%+v is %v (%v); met before: %v", p.Layout(), solution.Verdict, err, seen[p])
			}
			seen[p] = true
			p, _ = p.Apply(solution.Line[0])
		}
	})
}

func TestASearchThatRunsOutClaimsNothing(t *testing.T) {
	for _, id := range []string{"pyramid", "baroness", "elevens"} {
		unknown := 0
		for seed := range uint64(40) {
			p := enginetest.Game(t, id).Deal(seed).Position()
			for _, positions := range []int{0, 5, 20, 100} {
				solution, err := solver.SolveWithin(t.Context(), p, positions)
				switch got := replayed(t, p, solution); {
				case err != nil || got != solver.Unknown && got != verdictOn(t, p):
					t.Errorf("%s, seed %d, within %d positions: %v, %v", id, seed, positions, got, err)
				case got == solver.Unknown:
					unknown++
				}
			}
		}
		if unknown == 0 {
			t.Errorf("%s: no search ran out", id)
		}
	}
}
