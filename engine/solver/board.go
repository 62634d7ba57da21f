package solver

import "github.com/impatience-race/impatience/engine"

// board is a position of a game that only removes pairs from piles. Slots are
// numbered pile by pile from the buried card up, so the card under slot i is in
// slot i-1, unless i is the bottom of its pile. A reserve card is a pile of one.
type board struct {
	slotted
	tops, bottoms slots
}

func newBoard(p engine.Position) board {
	var b board
	layout := p.Layout()
	for _, pile := range layout.Piles {
		if whole := b.add(pile); whole != 0 {
			b.bottoms |= 1 << whole.first()
			b.tops |= 1 << whole.last()
		}
	}
	reserve := b.add(layout.Reserve)
	b.bottoms |= reserve
	b.tops |= reserve
	b.link(pairsIn[p.Game()])

	// Two cards of one pile are never both exposed.
	for bottoms, tops := b.bottoms, b.tops; tops != 0; bottoms, tops = bottoms&(bottoms-1), tops&(tops-1) {
		pile := slots(2)<<tops.first() - 1<<bottoms.first()
		for rest := pile; rest != 0; rest &= rest - 1 {
			b.partners[rest.first()] &^= pile
		}
	}
	return b
}

// under returns the slots that lie directly under those of s.
func (b *board) under(s slots) slots { return (s &^ b.bottoms) >> 1 }

// over returns the slots that lie directly on those of s.
func (b *board) over(s slots) slots { return (s &^ b.tops) << 1 }
