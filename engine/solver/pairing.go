package solver

import (
	"slices"

	"github.com/impatience-race/impatience/engine"
)

// pairingSearch solves a game that only removes pairs from piles. Its searches
// are small enough to need no budget, and it rests on three facts.
//
// Removing a pair never takes a play from the other cards. So if some win pairs
// two cards that are both exposed, there is a win that pairs them at once; and
// if pairing them at once loses, no win pairs them at all. A pair that fails is
// struck from the board's partners for the rest of that branch.
//
// A win played backwards clears the same piles turned upside down. So the search
// may as well choose the last play as the first. It works from whichever end
// offers less choice, and meets a trap among the buried cards early, instead of
// once for every way of digging down to it.
//
// A deadlock involves only a few cards. A failure comes back with the slots to
// blame, and a choice that touched none of them is not worth revisiting.
type pairingSearch struct {
	board
	dealt [maxSlots]slots // the partners before any was struck
	done  <-chan struct{}
	lost  map[slots]bool // by the slots left
	line  []slots        // grows outwards from its middle once a win is found
}

func solvePairing(p engine.Position, b budget) Solution {
	s := &pairingSearch{board: newBoard(p), done: b.done, lost: make(map[slots]bool)}
	s.dealt = s.partners
	verdict, _ := s.clear(s.all)
	if verdict != Winnable {
		return Solution{Verdict: verdict}
	}
	return Solution{Verdict: Winnable, Line: s.removals(s.line)}
}

// clear searches the position in which the given slots are left. With Lost it
// returns the blame: the position stays lost however the choices that touched
// other slots are changed.
func (s *pairingSearch) clear(left slots) (verdict Verdict, blame slots) {
	if left == 0 {
		return Winnable, 0
	}
	if s.lost[left] {
		// The position was lost under other choices, whose blame does not carry over.
		return Lost, s.all
	}
	tops, bottoms := left&^s.under(left), left&^s.over(left)
	stuck := s.deadlock(left, tops, s.under)
	if stuck == 0 {
		stuck = s.deadlock(left, bottoms, s.over)
	}
	if stuck != 0 {
		return Lost, s.dealtPartners(stuck)
	}
	select {
	case <-s.done:
		return Unknown, 0
	default:
	}

	pair, choices := s.choose(left, tops)
	playsFirst := true
	if last, fewer := s.choose(left, bottoms); fewer < choices {
		pair, playsFirst = last, false
	}
	verdict, blame = s.clear(left &^ pair)
	switch {
	case verdict == Winnable && playsFirst:
		s.line = slices.Insert(s.line, 0, pair)
	case verdict == Winnable:
		s.line = append(s.line, pair)
	case verdict == Lost && blame&pair != 0:
		return s.clearWithout(pair, left, blame)
	}
	return verdict, blame
}

// clearWithout searches on after removing pair has failed with the given blame.
func (s *pairingSearch) clearWithout(pair, left, blameWith slots) (Verdict, slots) {
	s.toggle(pair)
	verdict, blame := s.clear(left)
	s.toggle(pair)
	if verdict == Lost {
		s.lost[left] = true
	}
	if blame&pair != 0 {
		blame |= blameWith
	}
	return verdict, blame
}

// deadlock plays from one end of the piles under easier rules, in which a card
// that has been reached can partner any number of others. It returns the slots
// at which even that sticks, each waiting for cards behind one of the others.
func (s *pairingSearch) deadlock(left, ends slots, behind func(slots) slots) slots {
	var partnered slots
	for fresh := ends; ends != 0; {
		for ; fresh != 0; fresh &= fresh - 1 {
			partnered |= s.partners[fresh.first()]
		}
		leaving := ends & partnered
		if leaving == 0 {
			break
		}
		fresh = behind(leaving) & left
		ends = ends&^leaving | fresh
	}
	return ends
}

// dealtPartners returns every slot that could have freed one of the stuck ones.
func (s *pairingSearch) dealtPartners(stuck slots) slots {
	var partners slots
	for ; stuck != 0; stuck &= stuck - 1 {
		partners |= s.dealt[stuck.first()]
	}
	return partners
}

// choose counts the pairs among ends and returns the one holding the card with
// the fewest partners left, which is the likeliest to be right.
func (s *pairingSearch) choose(left, ends slots) (best slots, choices int) {
	var buf [maxPairs]slots
	pairs := s.pairs(ends, buf[:0])
	fewest := maxSlots
	for _, pair := range pairs {
		n := min((s.partners[pair.first()] & left).count(), (s.partners[pair.last()] & left).count())
		if n < fewest {
			best, fewest = pair, n
		}
	}
	return best, len(pairs)
}
