package solver

import (
	"slices"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/games/rulebook"
)

// wasteSearch solves a game whose stock is turned onto a waste. No card ever
// overtakes another there, so a position is the slots left and a moment in the
// passes through the stock, and it rests on three facts.
//
// A card that leaves alone is never in the way, so the search leaves those out.
//
// Drawing leads from a moment to every later one. So slots that are lost at one
// moment are lost at all that follow.
//
// As in [pairingSearch], a pair that loses now also loses later, and is struck out.
type wasteSearch struct {
	slotted
	budget
	covers       [maxSlots]slots // by slot, all that must leave before its card is free
	piled, talon slots           // the talon is the waste from its bottom, then the stock from its top
	lost         map[slots]moment
	struck       []slots
	line         []slots // last pair first
}

// moment is a point in the passes through the stock.
type moment struct {
	redeals uint8
	drawn   uint8 // the talon's slots below this one are in the waste
}

func (m moment) before(n moment) bool {
	return m.redeals > n.redeals || m.redeals == n.redeals && m.drawn < n.drawn
}

func (m moment) waste(talon slots) slots { return talon & (1<<m.drawn - 1) }

func solveWaste(p engine.Position, b budget) Solution {
	s := &wasteSearch{budget: b, lost: make(map[slots]moment)}
	layout, pairs := p.Layout(), pairsIn[p.Game()]
	piles := make([]slots, len(layout.Piles))
	for i, pile := range layout.Piles {
		piles[i] = s.addPaired(pairs, pile)
	}
	s.piled = s.all | s.addPaired(pairs, layout.Reserve)
	s.talon = s.addPaired(pairs, layout.Waste)
	now := moment{redeals: uint8(layout.Redeals), drawn: uint8(s.all.count())}
	slices.Reverse(layout.Stock)
	s.talon |= s.addPaired(pairs, layout.Stock)
	s.link(pairs)
	s.cover(piles, rulebook.Of(p.Game()).Mechanics.Covers)

	verdict := s.clear(s.all, now)
	if verdict != Winnable {
		return Solution{Verdict: verdict}
	}
	slices.Reverse(s.line)
	return Solution{Verdict: Winnable, Line: spellOut(p, s.removals(s.line))}
}

// cover fills in covers, and parts any two slots of which one covers the other.
func (s *wasteSearch) cover(piles []slots, covers [][]int) {
	var lyingOn func(pile int) slots
	lyingOn = func(pile int) (over slots) {
		if pile < len(covers) {
			for _, i := range covers[pile] {
				over |= piles[i] | lyingOn(i)
			}
		}
		return over
	}
	for i, pile := range piles {
		for others := lyingOn(i); pile != 0; pile &= pile - 1 {
			slot := pile.first()
			s.covers[slot] = pile&(pile-1) | others
			for blocked := s.partners[slot] & s.covers[slot]; blocked != 0; blocked &= blocked - 1 {
				s.toggle(1<<slot | 1<<blocked.first())
			}
		}
	}
}

// clear searches the position in which the given slots are left.
func (s *wasteSearch) clear(left slots, now moment) Verdict {
	if left == 0 {
		return Winnable
	}
	lostFrom, known := s.lost[left]
	if known && !now.before(lostFrom) {
		return Lost
	}
	if !s.spend() {
		return Unknown
	}
	mark := len(s.struck)
	verdict := s.drawThrough(left, now)
	for _, pair := range s.struck[mark:] {
		s.toggle(pair)
	}
	s.struck, s.lost[left] = s.struck[:mark], now
	return verdict
}

// drawThrough tries each pair as it comes up, drawing until no win is left.
func (s *wasteSearch) drawThrough(left slots, now moment) Verdict {
	if s.hopeless(left, now) {
		return Lost
	}
	var buf [maxPairs]slots
	uncovered, talon := s.uncovered(left), left&s.talon
	for {
		waste := now.waste(talon)
		stock := talon &^ waste
		free := uncovered | stock&-stock
		if waste != 0 {
			free |= 1 << waste.last()
		}
		for _, pair := range s.pairs(free, buf[:0]) {
			if verdict := s.clear(left&^pair, now); verdict != Lost {
				s.line = append(s.line, pair)
				return verdict
			}
			s.toggle(pair)
			s.struck = append(s.struck, pair)
			if s.hopeless(left, now) {
				return Lost
			}
		}
		switch {
		case stock != 0:
			now.drawn = uint8(stock.first() + 1)
		case now.redeals > 0:
			now = moment{redeals: now.redeals - 1}
		default:
			return Lost
		}
	}
}

// uncovered returns the piled slots that nothing left covers.
func (s *wasteSearch) uncovered(left slots) (free slots) {
	for rest := left & s.piled; rest != 0; rest &= rest - 1 {
		if slot := rest.first(); s.covers[slot]&left == 0 {
			free |= 1 << slot
		}
	}
	return free
}

// hopeless looks for a quick proof that the position is lost.
func (s *wasteSearch) hopeless(left slots, now moment) bool {
	partners := s.partners
	var buried slots // the waste, once it will not be turned over again
	if now.redeals == 0 {
		buried = now.waste(left & s.talon)
		for rest := buried; rest != 0; rest &= rest - 1 {
			partners[rest.first()] &^= buried
		}
	}
	return !pairOff(left, &partners) || s.deadlocks(left, buried, &partners)
}

// deadlocks plays under easier rules, in which a card that has been reached can
// partner any number of others and the stock is all free, and reports whether
// even that sticks.
func (s *wasteSearch) deadlocks(left, buried slots, partners *[maxSlots]slots) bool {
	var reached slots
	for left != 0 {
		reached |= s.uncovered(left) | left&s.talon&^buried
		if buried&left != 0 {
			reached |= 1 << (buried & left).last()
		}
		before := left
		for rest := left & reached; rest != 0; rest &= rest - 1 {
			if slot := rest.first(); partners[slot]&reached != 0 {
				left &^= 1 << slot
			}
		}
		if left == before {
			return true
		}
	}
	return false
}
