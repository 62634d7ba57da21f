package solver

import (
	"slices"

	"github.com/impatience-race/impatience/engine"
)

// stack is a pile of slots. Each takes six bits, counting from 1, and the exposed
// one is lowest.
type stack uint64

const (
	stackBits = 6
	maxStack  = 64 / stackBits
)

// stackOf piles up slots, the highest on top.
func stackOf(s slots) (pile stack) {
	for ; s != 0; s &= s - 1 {
		pile = pile<<stackBits | stack(s.first()+1)
	}
	return pile
}

// top returns the exposed slot, or none.
func (p stack) top() slots { return 1 << (p % (1 << stackBits)) >> 1 }

func (p stack) lone() bool { return p != 0 && p>>stackBits == 0 }

// row is the piles that [dealingSearch] deals onto.
type row [5]stack

// fitsRow reports whether a layout's piles are a row, however much is dealt onto them.
func fitsRow(l engine.Layout) bool {
	deals := max(len(l.Stock)/len(row{}), min(len(l.Stock), 1))
	overflows := func(pile []engine.Card) bool { return len(pile)+deals > maxStack }
	return len(l.Piles) == len(row{}) && !slices.ContainsFunc(l.Piles, overflows)
}

func (r row) shifted(from, to int) row {
	r[to], r[from] = r[from]%(1<<stackBits), r[from]>>stackBits
	return r
}

// table is a position in [dealingSearch].
type table struct {
	piles   row
	reserve slots
	dealt   int // how many of the search's deals have been made
}

func (t table) free() slots {
	free := t.reserve
	for _, pile := range t.piles {
		free |= pile.top()
	}
	return free
}

func (t table) without(pair slots) table {
	t.reserve &^= pair
	for i, pile := range t.piles {
		if pile.top()&pair != 0 {
			t.piles[i] >>= stackBits
		}
	}
	return t
}

func (t table) with(d deal) table {
	for i, card := range d.piles {
		if card != 0 {
			t.piles[i] = t.piles[i]<<stackBits | card
		}
	}
	t.reserve |= d.reserve
	t.dealt++
	return t
}

// canonical returns one table for all those that play alike. It names each card by
// its kind, and sorts the piles whose order does not matter or can be chosen.
func (t table) canonical(kinds *[maxSlots]stack, dealsToCome bool) table {
	for i, pile := range t.piles {
		t.piles[i] = 0
		for shift := 0; pile != 0; pile, shift = pile>>stackBits, shift+stackBits {
			t.piles[i] |= kinds[pile.top().first()] << shift
		}
	}
	switch {
	case !dealsToCome:
		slices.Sort(t.piles[:])
	case slices.Contains(t.piles[:], 0):
		for i := range t.piles {
			for j := range i {
				if t.piles[j].lone() && t.piles[i] < t.piles[j] {
					t.piles[i], t.piles[j] = t.piles[j], t.piles[i]
				}
			}
		}
	}
	return t
}
