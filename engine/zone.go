package engine

import (
	"slices"

	"github.com/impatience-race/impatience/internal/games/rulebook"
)

// A zone is a run of cards in a position: each pile, and then these three. The
// methods here are what the rules are written in. They take a pointer to spare a
// copy, and those that change it are only ever called on Apply's own copy.
const (
	stockZone = iota
	wasteZone
	reserveZone
	otherZones
)

// maxPiles is the most piles that any game has.
const maxPiles = maxZones - otherZones

func (p *Position) stock() int   { return int(p.piles) + stockZone }
func (p *Position) waste() int   { return int(p.piles) + wasteZone }
func (p *Position) reserve() int { return int(p.piles) + reserveZone }

func (p *Position) zone(z int) []Card { return p.cards[p.bounds[z]:p.bounds[z+1]] }
func (p *Position) size(z int) int    { return int(p.bounds[z+1] - p.bounds[z]) }

// top returns a zone's last card, or no card if the zone is empty.
func (p *Position) top(z int) Card {
	if p.size(z) == 0 {
		return Card{}
	}
	return p.cards[p.bounds[z+1]-1]
}

// cover returns a card of another pile that lies on pile i, or no card.
func (p *Position) cover(i int) Card {
	if covers := p.game.book.Mechanics.Covers; i < len(covers) {
		for _, over := range covers[i] {
			if p.size(over) > 0 {
				return p.top(over)
			}
		}
	}
	return Card{}
}

// free appends the cards that a play may take, in the order of their zones.
func (p *Position) free(buf []Card) []Card {
	topped := int(p.piles)
	if p.game.book.Mechanics.Stock == rulebook.ToWaste {
		topped = p.reserve()
	}
	for z := range topped {
		if p.size(z) > 0 && p.cover(z) == (Card{}) {
			buf = append(buf, p.top(z))
		}
	}
	return append(buf, p.zone(p.reserve())...)
}

// spot is where a card is: its zone, and its index in Position.cards.
type spot struct{ zone, index int }

// find returns where c is if a play may take it, or tells the player why not.
func (p *Position) find(c Card) (spot, error) {
	// An empty pile shares its end with an earlier one, which is met first.
	for i, end := range p.bounds[1 : p.piles+1] {
		if top := int(end) - 1; uint(top) < uint(deckSize) && p.cards[top] == c {
			if over := p.cover(i); over != (Card{}) {
				return spot{}, buried(c, over)
			}
			return spot{i, top}, nil
		}
	}
	return p.findOffPiles(c)
}

// findOffPiles is find for a card that is not the top of a pile.
func (p *Position) findOffPiles(c Card) (spot, error) {
	at := spot{index: slices.Index(p.cards[:], c)}
	if at.index < 0 {
		return at, illegal("The " + c.name() + " has already been removed.")
	}
	for int(p.bounds[at.zone+1]) <= at.index {
		at.zone++
	}
	switch over := p.top(at.zone); {
	case at.zone == p.reserve():
		return at, nil
	case at.zone == p.stock() && (over != c || p.game.book.Mechanics.Stock != rulebook.ToWaste):
		return at, illegal("The " + c.name() + " is still in the stock.")
	case over != c:
		return at, buried(c, over)
	default:
		return at, nil
	}
}

func buried(c, over Card) error {
	return illegal("The " + c.name() + " is not exposed: it is under the " + over.name() + ".")
}

// take lifts a card out of the position.
func (p *Position) take(at spot) {
	copy(p.cards[at.index:], p.cards[at.index+1:])
	p.cards[deckSize-1] = Card{}
	p.bounds.shrink(at.zone)
}

// move puts the last card of a zone that is not empty at the end of another.
func (p *Position) move(from, to int) {
	card := p.top(from)
	p.take(spot{from, int(p.bounds[from+1]) - 1})
	end := p.bounds[to+1]
	copy(p.cards[end+1:], p.cards[end:])
	p.cards[end] = card
	p.bounds.grow(to)
}
