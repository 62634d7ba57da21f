package engine

import "slices"

func (p *Position) canDraw() bool {
	switch p.game.mechanics.Stock {
	case ToWaste:
		return p.size(p.stock()) > 0 || p.size(p.waste()) > 0 && p.redeals > 0
	case ToPiles:
		return p.size(p.stock()) > 0
	default:
		return false
	}
}

func (p *Position) draw() error {
	switch rule := p.game.mechanics.Stock; {
	case rule != ToWaste && rule != ToPiles:
		return illegal(p.game.name + " has no draw.")
	case !p.canDraw() && p.size(p.waste()) > 0:
		return illegal("That was the last pass through the stock.")
	case !p.canDraw():
		return illegal("The stock is empty.")
	case rule == ToPiles:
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
