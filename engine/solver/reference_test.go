package solver_test

import (
	"slices"

	"github.com/impatience-race/impatience/engine"
)

// reference is the plain memoised search that the solver is checked and timed
// against: try each legal pair in turn, and remember the positions that lose.
// It shares no code with the solver. Its moves are made in place and its memo
// has integer keys, so that the comparison is of methods and not of overheads.
type reference struct {
	piles [][]int // of indexes into match
	match [52][52]bool
	lost  map[uint64]bool // by the cards left, a bit each
}

func referenceWinnable(p engine.Position) bool {
	r := reference{lost: make(map[uint64]bool)}
	number := make(map[engine.Card]int)
	layout := p.Layout()
	for _, cards := range slices.AppendSeq(layout.Piles, slices.Chunk(layout.Reserve, 1)) {
		var pile []int
		for _, card := range cards {
			n := len(number)
			number[card], pile = n, append(pile, n)
		}
		r.piles = append(r.piles, pile)
	}
	for _, pair := range p.Game().Matches() {
		a, haveA := number[pair[0]]
		b, haveB := number[pair[1]]
		if haveA && haveB {
			r.match[a][b], r.match[b][a] = true, true
		}
	}
	return r.winnable(1<<p.Left() - 1)
}

func (r *reference) winnable(left uint64) bool {
	if left == 0 {
		return true
	}
	if r.lost[left] {
		return false
	}
	for i, first := range r.piles {
		for j := i + 1; j < len(r.piles) && len(first) > 0; j++ {
			second := r.piles[j]
			if len(second) == 0 {
				continue
			}
			a, b := first[len(first)-1], second[len(second)-1]
			if !r.match[a][b] {
				continue
			}
			r.piles[i], r.piles[j] = first[:len(first)-1], second[:len(second)-1]
			if r.winnable(left &^ (1<<a | 1<<b)) {
				return true
			}
			r.piles[i], r.piles[j] = first, second
		}
	}
	r.lost[left] = true
	return false
}
