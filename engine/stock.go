package engine

import (
	"slices"

	"github.com/impatience-race/impatience/internal/games/rulebook"
)

func (p *Position) canDraw() bool {
	switch p.game.book.Mechanics.Stock {
	case rulebook.ToWaste:
		return p.size(p.stock()) > 0 || p.size(p.waste()) > 0 && p.redeals > 0
	case rulebook.ToPiles:
		return p.size(p.stock()) > 0
	default:
		return false
	}
}

func (p *Position) draw() error {
	switch rule := p.game.book.Mechanics.Stock; {
	case rule != rulebook.ToWaste && rule != rulebook.ToPiles:
		return illegal(p.game.Name() + " has no draw.")
	case !p.canDraw() && p.size(p.waste()) > 0:
		return illegal("That was the last pass through the stock.")
	case !p.canDraw():
		return illegal("The stock is empty.")
	case rule == rulebook.ToPiles:
		p.dealToPiles()
	case p.size(p.stock()) > 0:
		p.move(p.stock(), p.waste())
	default:
		slices.Reverse(p.zone(p.waste()))
		p.bounds[p.waste()] = p.bounds[p.reserve()]
		p.redeals--
	}
	return nil
}

func (p *Position) dealToPiles() {
	for i := range min(int(p.piles), p.size(p.stock())) {
		p.move(p.stock(), i)
	}
	if rest := p.size(p.stock()); rest < int(p.piles) {
		for range rest {
			p.move(p.stock(), p.reserve())
		}
	}
}

func (p *Position) refill() {
	for i := range int(p.piles) {
		if p.size(i) == 0 && p.size(p.stock()) > 0 {
			p.move(p.stock(), i)
		}
	}
}
