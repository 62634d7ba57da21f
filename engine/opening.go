package engine

import "slices"

// stockSize is how many cards the game deals to its stock.
func (g *Game) stockSize() int {
	rest := deckSize - g.book.Shape.Reserve
	for _, size := range g.book.Shape.Piles {
		rest -= size
	}
	return rest
}

// open lays out a shuffled deck. It fails if the last cards cannot make a pile of
// distinct ranks.
func (g *Game) open(deck []Card) (_ Layout, ok bool) {
	s := g.book.Shape
	deck = slices.Clone(deck)
	piles := make([][]Card, len(s.Piles))
	for i, size := range s.Piles {
		if s.DistinctRanks && !spreadRanks(deck, size) {
			return Layout{}, false
		}
		piles[i], deck = deck[:size], deck[size:]
	}
	return Layout{Piles: piles, Reserve: deck[:s.Reserve], Stock: deck[s.Reserve:], Redeals: s.Redeals}, true
}

// spreadRanks gives the first n cards of the deck distinct ranks, by sending each
// card that would repeat one to the end.
func spreadRanks(deck []Card, n int) bool {
	for i, sentBack := 0, 0; i < n; {
		card := deck[i]
		if !slices.ContainsFunc(deck[:i], func(c Card) bool { return c.Rank() == card.Rank() }) {
			i, sentBack = i+1, 0
			continue
		}
		sentBack++
		if sentBack == len(deck)-i {
			return false
		}
		copy(deck[i:], deck[i+1:])
		deck[len(deck)-1] = card
	}
	return true
}
