package solver

import (
	"hash/maphash"
	"slices"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/games/rulebook"
)

// generalSearch solves any game, by trying the engine's plays depth first.
type generalSearch struct {
	budget
	sprint bool // any play is as good as another
	seen   map[fingerprint]bool
	line   []engine.Play // last play first
}

// fingerprint stands for a position in a sixth of the room. At 128 bits, the
// chance that any two in a search agree is below 1 in 10²⁵.
type fingerprint [2]uint64

var fingerprintSeeds = [...]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}

func solveGeneral(p engine.Position, b budget) Solution {
	s := &generalSearch{budget: b, sprint: rulebook.Of(p.Game()).Grading.Sprint, seen: make(map[fingerprint]bool)}
	verdict := s.clear(p)
	if verdict != Winnable {
		return Solution{Verdict: verdict}
	}
	slices.Reverse(s.line)
	return Solution{Verdict: Winnable, Line: s.line}
}

func (s *generalSearch) clear(p engine.Position) Verdict {
	if p.Left() == 0 {
		return Winnable
	}
	key := fingerprint{maphash.Comparable(fingerprintSeeds[0], p), maphash.Comparable(fingerprintSeeds[1], p)}
	if s.seen[key] {
		return Lost
	}
	if !s.spend() {
		return Unknown
	}
	s.seen[key] = true
	var buf [16]engine.Play
	plays := p.Plays(buf[:0])
	if s.sprint {
		plays = plays[:min(len(plays), 1)]
	}
	for _, play := range plays {
		if verdict := s.clear(after(p, play)); verdict != Lost {
			s.line = append(s.line, play)
			return verdict
		}
	}
	return Lost
}
