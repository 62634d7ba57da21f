package engine

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/impatience-race/impatience/internal/games/rulebook"
)

// Layout is a position's cards, for showing, sending and storing. A part that
// the game lacks is nil, and one that has been emptied is not. A later game may
// bring other parts, so a literal must name its fields.
type Layout struct {
	_ struct{}

	// Piles lists each pile from its buried card to its exposed one. A place in
	// a pyramid or a grid is a pile of one card or none.
	Piles [][]Card `json:"piles"`
	// Stock and Waste are in the same order: the last card is the one on top.
	Stock []Card `json:"stock,omitzero"`
	Waste []Card `json:"waste,omitzero"`
	// Reserve is cards that are all free.
	Reserve []Card `json:"reserve,omitzero"`
	// Redeals is how many more times the waste may be turned back into the stock.
	Redeals int `json:"redeals,omitzero"`
}

// zones returns the layout's runs of cards in the order that a Position holds them.
func (l Layout) zones() [][]Card {
	return append(slices.Clip(l.Piles), l.Stock, l.Waste, l.Reserve)
}

// Layout returns a copy of the cards.
func (p Position) Layout() Layout {
	cards := p.cards
	zone := func(z int) []Card { return slices.Clip(cards[p.bounds[z]:p.bounds[z+1]]) }
	l := Layout{Piles: make([][]Card, p.piles), Redeals: int(p.redeals)}
	for i := range l.Piles {
		l.Piles[i] = zone(i)
	}
	for i, part := range []*[]Card{&l.Stock, &l.Waste, &l.Reserve} {
		if z := p.stock() + i; p.game.capacity(z) > 0 {
			*part = zone(z)
		}
	}
	return l
}

// NewPosition returns the position with the given layout, which may be an
// opening or a game under way. The layout must have the game's shape, no part
// larger than play can make it, and no card twice.
func (g *Game) NewPosition(l Layout) (Position, error) {
	if len(l.Piles) != len(g.book.Shape.Piles) {
		return Position{}, fmt.Errorf("the game has %d piles, not %d", len(g.book.Shape.Piles), len(l.Piles))
	}
	if l.Redeals < 0 || l.Redeals > g.book.Shape.Redeals {
		return Position{}, fmt.Errorf("the game has at most %d redeals, not %d", g.book.Shape.Redeals, l.Redeals)
	}
	var seen cardSet
	for z, cards := range l.zones() {
		if len(cards) > g.capacity(z) {
			return Position{}, fmt.Errorf("%s holds at most %d cards, not %d", g.zoneName(z), g.capacity(z), len(cards))
		}
		for _, card := range cards {
			switch {
			case card == Card{}:
				return Position{}, fmt.Errorf("%s has a blank in place of a card", g.zoneName(z))
			case seen.has(card):
				return Position{}, fmt.Errorf("%s repeats the %s", g.zoneName(z), card.name())
			}
			seen |= setOf(card)
		}
	}
	p := g.pack(l)
	if err := p.checkGaps(); err != nil {
		return Position{}, err
	}
	return p, nil
}

// checkGaps refuses an empty pile that no play could have left empty.
func (p *Position) checkGaps() error {
	for i := range int(p.piles) {
		switch {
		case p.size(i) > 0:
		case p.cover(i) != Card{}:
			return fmt.Errorf("%s is empty, but the %s still covers it", p.game.zoneName(i), p.cover(i).name())
		case p.game.book.Mechanics.Stock == rulebook.Refill && p.size(p.stock()) > 0:
			return fmt.Errorf("%s is empty, but the stock would have filled it", p.game.zoneName(i))
		}
	}
	return nil
}

// capacity is the most cards that a zone can come to hold.
func (g *Game) capacity(z int) int {
	piles, rule := len(g.book.Shape.Piles), g.book.Mechanics.Stock
	switch {
	case z < piles && rule == rulebook.ToPiles:
		return g.book.Shape.Piles[z] + g.stockSize()/piles
	case z < piles:
		return g.book.Shape.Piles[z]
	case z == piles+reserveZone && rule == rulebook.ToPiles:
		return g.book.Shape.Reserve + g.stockSize()%piles
	case z == piles+reserveZone:
		return g.book.Shape.Reserve
	case z == piles+stockZone || rule == rulebook.ToWaste:
		return g.stockSize()
	default:
		return 0
	}
}

func (g *Game) zoneName(z int) string {
	if piles := len(g.book.Shape.Piles); z >= piles {
		return [...]string{stockZone: "the stock", wasteZone: "the waste", reserveZone: "the reserve"}[z-piles]
	}
	return "pile " + strconv.Itoa(z+1)
}

// pack returns the position for a layout that is known to fit.
func (g *Game) pack(l Layout) Position {
	p := Position{game: g, piles: uint8(len(l.Piles)), redeals: uint8(l.Redeals)}
	zones := l.zones()
	for z := range maxZones {
		p.bounds[z+1] = p.bounds[z]
		if z < len(zones) {
			p.bounds[z+1] += uint8(copy(p.cards[p.bounds[z]:], zones[z]))
		}
	}
	return p
}
