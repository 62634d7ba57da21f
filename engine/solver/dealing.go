package solver

import (
	"slices"

	"github.com/impatience-race/impatience/engine"
)

// dealingSearch solves a game whose stock is dealt onto five piles, and whose
// cards shift to empty ones. Like [wasteSearch], it leaves out the cards that
// leave alone and strikes out a pair that loses.
//
// While a pile is empty, the lone cards can be put in any order. The order only
// matters to a deal, so it is chosen when one is made or the last empty pile is
// filled. That leaves no cycles, and a position that fails is truly lost.
type dealingSearch struct {
	slotted
	budget
	kinds [maxSlots]stack // by slot; cards with the same partners are alike
	deals []deal
	lost  map[table]bool
	line  []engine.Play // last play first
}

// deal is what one draw adds to the table. A pile gets one card or none.
type deal struct {
	piles   row
	reserve slots
}

func solveDealing(p engine.Position, b budget) Solution {
	s := &dealingSearch{budget: b, lost: make(map[table]bool)}
	layout, pairs := p.Layout(), pairsIn[p.Game()]
	t := table{reserve: s.addPaired(pairs, layout.Reserve)}
	for i, pile := range layout.Piles {
		t.piles[i] = stackOf(s.addPaired(pairs, pile))
	}
	slices.Reverse(layout.Stock)
	for cards := range slices.Chunk(layout.Stock, len(row{})) {
		if len(cards) < len(row{}) && len(s.deals) > 0 {
			s.deals[len(s.deals)-1].reserve = s.addPaired(pairs, cards)
			break
		}
		var d deal
		for i := range cards {
			d.piles[i] = stackOf(s.addPaired(pairs, cards[i:i+1]))
		}
		s.deals = append(s.deals, d)
	}
	s.link(pairs)
	for slot := range s.all.count() {
		s.kinds[slot] = stackOf(1 << slices.Index(s.partners[:], s.partners[slot]))
	}

	for first := range s.deals {
		if !s.digs(table{dealt: first}.with(s.deals[first])) {
			return Solution{Verdict: Lost}
		}
	}
	verdict := s.clear(t, s.all)
	if verdict != Winnable {
		return Solution{Verdict: verdict}
	}
	slices.Reverse(s.line)
	return Solution{Verdict: Winnable, Line: spellOut(p, s.line)}
}

// digs reports whether some pile of a table may be emptied. A deal that cannot be
// dug through loses the game whatever lies under it, which spares a search of
// every way to play the deals before it.
func (s *dealingSearch) digs(t table) bool {
	return slices.Contains(t.piles[:], 0) || !s.spend() ||
		slices.ContainsFunc(s.pairs(t.free(), nil), func(pair slots) bool { return s.digs(t.without(pair)) }) ||
		t.dealt < len(s.deals) && s.digs(t.with(s.deals[t.dealt]))
}

// clear searches a table, given the slots that are left on it and in the stock.
func (s *dealingSearch) clear(t table, left slots) Verdict {
	if left == 0 {
		return Winnable
	}
	key := t.canonical(&s.kinds, t.dealt < len(s.deals))
	if s.lost[key] {
		return Lost
	}
	if !s.spend() {
		return Unknown
	}
	var buf [maxPairs]slots
	pairs := s.pairs(t.free(), buf[:0])
	verdict, struck := s.tryPairs(t, left, pairs)
	if verdict == Lost && s.mayPairOff(left) {
		verdict = s.rearrange(t, left)
	}
	for _, pair := range pairs[:struck] {
		s.toggle(pair)
	}
	s.lost[key] = true
	return verdict
}

func (s *dealingSearch) mayPairOff(left slots) bool {
	partners := s.partners
	return pairOff(left, &partners)
}

// tryPairs removes each pair in turn, and returns how many it has struck out.
func (s *dealingSearch) tryPairs(t table, left slots, pairs []slots) (_ Verdict, struck int) {
	for i, pair := range pairs {
		if verdict := s.clear(t.without(pair), left&^pair); verdict != Lost {
			s.line = append(s.line, s.play(engine.Remove, pair, 0))
			return verdict, i
		}
		s.toggle(pair)
	}
	return Lost, len(pairs)
}

// rearrange tries each order of the lone cards, those that take the fewest shifts
// first, so that following one hint after another never goes round in a circle.
func (s *dealingSearch) rearrange(t table, left slots) Verdict {
	type order struct {
		piles  row
		parent int
		card   slots // was shifted from the parent order
		to     int
	}
	orders := append(make([]order, 0, 4), order{piles: t.piles})
	for n := 0; n < len(orders); n++ {
		t.piles = orders[n].piles
		if verdict := s.advance(t, left, n == 0); verdict != Lost {
			for o := orders[n]; o.card != 0; o = orders[o.parent] {
				s.line = append(s.line, s.play(engine.Shift, o.card, o.to))
			}
			return verdict
		}
		if t.dealt == len(s.deals) {
			break
		}
		for from, pile := range t.piles {
			for to := range t.piles {
				if !pile.lone() || t.piles[to] != 0 {
					continue
				}
				next := t.piles.shifted(from, to)
				if !slices.ContainsFunc(orders, func(o order) bool { return o.piles == next }) {
					orders = append(orders, order{next, n, pile.top(), to})
				}
			}
		}
	}
	return Lost
}

// advance uncovers a card, or else deals. With a pile to spare it need only
// uncover from the first order, since the others can still be reached afterwards.
func (s *dealingSearch) advance(t table, left slots, firstOrder bool) Verdict {
	if to := slices.Index(t.piles[:], 0); to >= 0 && (firstOrder || !slices.Contains(t.piles[to+1:], 0)) {
		for from, pile := range t.piles {
			if pile == 0 || pile.lone() {
				continue
			}
			next := t
			next.piles = t.piles.shifted(from, to)
			if verdict := s.clear(next, left); verdict != Lost {
				s.line = append(s.line, s.play(engine.Shift, pile.top(), to))
				return verdict
			}
		}
	}
	if t.dealt == len(s.deals) {
		return Lost
	}
	verdict := s.clear(t.with(s.deals[t.dealt]), left)
	if verdict != Lost {
		s.line = append(s.line, s.play(engine.Draw, 0, 0))
	}
	return verdict
}
