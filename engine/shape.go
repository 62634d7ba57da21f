package engine

import "slices"

// shape is how a game lays out a shuffled deck: the piles, then the reserve, and
// whatever is left as the stock. Deal codes depend on it, so it never changes.
type shape struct {
	piles         []int // their sizes
	distinctRanks bool  // no pile is dealt a rank twice
	reserve       int
	redeals       int
}

func (s shape) stock() int {
	rest := deckSize - s.reserve
	for _, size := range s.piles {
		rest -= size
	}
	return rest
}

// open fails if the last cards of the deck cannot make a pile of distinct ranks.
func (s shape) open(deck []Card) (_ Layout, ok bool) {
	deck = slices.Clone(deck)
	piles := make([][]Card, len(s.piles))
	for i, size := range s.piles {
		if s.distinctRanks && !spreadRanks(deck, size) {
			return Layout{}, false
		}
		piles[i], deck = deck[:size], deck[size:]
	}
	return Layout{Piles: piles, Reserve: deck[:s.reserve], Stock: deck[s.reserve:], Redeals: s.redeals}, true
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
		if sentBack++; sentBack == len(deck)-i {
			return false
		}
		copy(deck[i:], deck[i+1:])
		deck[len(deck)-1] = card
	}
	return true
}
