package engine

import "slices"

// The methods here are what a game's rules are written in. They take a pointer
// to spare a copy, and pop is only ever called on the rules' own copy.

func (p *Position) pile(i int) []Card { return p.cards[p.bounds[i]:p.bounds[i+1]] }

// top returns a pile's exposed card, or no card if the pile is empty.
func (p *Position) top(i int) Card {
	if p.bounds[i] == p.bounds[i+1] {
		return Card{}
	}
	return p.cards[p.bounds[i+1]-1]
}

func (p *Position) exposed() cardSet {
	var tops cardSet
	for i := range int(p.piles) {
		tops |= setOf(p.top(i))
	}
	return tops & fullDeck
}

// exposing returns the pile whose exposed card is c, or tells the player why
// there is none.
func (p *Position) exposing(c Card) (int, error) {
	for i := range int(p.piles) {
		if p.top(i) == c {
			return i, nil
		}
	}
	for i := range int(p.piles) {
		if slices.Contains(p.pile(i), c) {
			return 0, illegal("The " + c.name() + " is not exposed: it is under the " + p.top(i).name() + ".")
		}
	}
	return 0, illegal("The " + c.name() + " has already been removed.")
}

// pop discards the exposed card of a pile that is not empty.
func (p *Position) pop(i int) {
	end := p.bounds[i+1]
	copy(p.cards[end-1:], p.cards[end:])
	p.cards[deckSize-1] = Card{}
	for j := i + 1; j <= maxPiles; j++ {
		p.bounds[j]--
	}
}
