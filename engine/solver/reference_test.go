package solver_test

import "github.com/impatience-race/impatience/engine"

// reference is the plain memoised search that the solver is checked and timed
// against: try each legal play in turn, and remember the positions that lose.
// It knows the rules only through the engine, and shares no code with the solver.
type reference struct {
	lost  map[engine.Position]bool
	plays []engine.Play // a stack: each level appends its own and pops them after
}

func referenceWinnable(p engine.Position) bool {
	r := reference{lost: make(map[engine.Position]bool)}
	return r.winnable(p)
}

func (r *reference) winnable(p engine.Position) bool {
	if p.Left() == 0 {
		return true
	}
	if r.lost[p] {
		return false
	}
	below := len(r.plays)
	r.plays = p.Plays(r.plays)
	for _, play := range r.plays[below:] {
		if next, err := p.Apply(play); err == nil && r.winnable(next) {
			return true
		}
	}
	r.plays = r.plays[:below]
	r.lost[p] = true
	return false
}
