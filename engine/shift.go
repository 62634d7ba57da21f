package engine

import "fmt"

func (p *Position) shift(card Card, to int) error {
	if !p.game.book.Mechanics.Shifts {
		return illegal("In " + p.game.Name() + " a card never moves to another pile.")
	}
	from, err := p.find(card)
	switch {
	case err != nil:
		return err
	case from.zone >= int(p.piles):
		return illegal("The " + card.name() + " is in " + p.game.zoneName(from.zone) + ", and cannot be moved to a pile.")
	case to >= int(p.piles):
		return illegal(fmt.Sprintf("There is no pile with the index %d: they run from 0 to %d.", to, p.piles-1))
	case p.size(to) > 0:
		return illegal("A card moves only to an empty pile, and that one has the " + p.top(to).name() + ".")
	}
	p.move(from.zone, to)
	return nil
}

func (p *Position) shifts(buf []Play) []Play {
	if !p.game.book.Mechanics.Shifts {
		return buf
	}
	for from := range int(p.piles) {
		if p.size(from) == 0 || p.cover(from) != (Card{}) {
			continue
		}
		for to := range int(p.piles) {
			if p.size(to) == 0 {
				buf = append(buf, Play{kind: shifting, cards: setOf(p.top(from)), to: uint8(to)})
			}
		}
	}
	return buf
}
