package match

import (
	"slices"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// HintFreeze is how long a hint freezes a run.
const HintFreeze = 5 * time.Second

const (
	rescueFreeze = 10 * time.Second // times the number of rescues taken
	maxMoves     = 2000
)

// State is how a run stands.
type State string

// A run is Racing until it is Cleared or Resigned. Standings show one that the
// end of the race cut short as TimedOut.
const (
	Racing   State = "racing"
	Cleared  State = "cleared"
	Resigned State = "resigned"
	TimedOut State = "timed_out"
)

// Run is one racer's game after some number of moves. It is immutable: each
// move makes a new Run that shares the old one's history.
type Run struct {
	before      *Run
	last        Entry
	seq         int
	line        *node
	state       State
	bestLeft    int
	frozenUntil time.Time

	takebacks, hints, rescues int
}

// node is a position on the line of play that leads to a run's board. Plays
// that were taken back are not on it.
type node struct {
	parent   *node
	play     engine.Play // leads from parent to position
	position engine.Position
	depth    int
}

// ancestor returns the position that the line's first depth plays lead to.
func (n *node) ancestor(depth int) *node {
	for n.parent != nil && n.depth > depth {
		n = n.parent
	}
	return n
}

// newRun returns a run that has made no move.
func newRun(opening engine.Position) *Run {
	return &Run{line: &node{position: opening}, state: Racing, bestLeft: opening.Left()}
}

// Seq returns how many moves the run has made.
func (r *Run) Seq() int { return r.seq }

// State returns Racing, Cleared or Resigned.
func (r *Run) State() State { return r.state }

// Position returns the board.
func (r *Run) Position() engine.Position { return r.line.position }

// BestLeft returns the fewest cards the run has had left.
func (r *Run) BestLeft() int { return r.bestLeft }

// FrozenUntil returns when the last freeze ends, or zero if there has been none.
func (r *Run) FrozenUntil() time.Time { return r.frozenUntil }

// RescueFreeze returns how long the next rescue would freeze the run.
func (r *Run) RescueFreeze() time.Duration { return rescueFreeze * time.Duration(r.rescues+1) }

// Last returns the run's latest entry, or the zero Entry before its first.
func (r *Run) Last() Entry { return r.last }

// At returns the run as it was after seq moves.
func (r *Run) At(seq int) *Run {
	for r.before != nil && r.seq > seq {
		r = r.before
	}
	return r
}

// History returns the run as it was after each of its moves, first to last.
func (r *Run) History() []*Run {
	history := make([]*Run, r.seq)
	for ; r.before != nil; r = r.before {
		history[r.seq-1] = r
	}
	return history
}

// Mistake returns the play that lost the deal, if the run's last move was a rescue
// that proved it.
func (r *Run) Mistake() (engine.Play, bool) {
	if r.last.Action != Rescue || r.last.Unproved {
		return engine.Play{}, false
	}
	return r.before.line.ancestor(r.line.depth + 1).play, true
}

// Line returns the plays that lead from the opening to the board.
func (r *Run) Line() []engine.Play {
	plays := make([]engine.Play, r.line.depth)
	for n := r.line; n.parent != nil; n = n.parent {
		plays[n.depth-1] = n.play
	}
	return plays
}

// Positions returns the opening and the position after each play of the Line.
func (r *Run) Positions() []engine.Position {
	positions := make([]engine.Position, 0, r.line.depth+1)
	for n := r.line; n != nil; n = n.parent {
		positions = append(positions, n.position)
	}
	slices.Reverse(positions)
	return positions
}

// check reports why the board does not allow m. What depends on the clock or on
// the kind of race is for [Race.Check].
func (r *Run) check(m Move) error {
	switch {
	case r.state != Racing:
		return refusal.New(refusal.NotRacing, "Your run is over.")
	case r.seq >= maxMoves && m.Action != Resign:
		return refusal.New(refusal.TooManyMoves, "A run is limited to %d actions.", maxMoves)
	}
	switch m.Action {
	case Play:
		if _, err := r.Position().Apply(m.Play); err != nil {
			return refusal.New(refusal.IllegalMove, "%v", err)
		}
	case Undo:
		if r.line.parent == nil {
			return refusal.New(refusal.IllegalMove, "There is no play to take back.")
		}
	case Rescue:
		if !r.Position().DeadEnd() {
			return refusal.New(refusal.IllegalMove, "Rescue is for dead ends, and there is still a play.")
		}
	case Restart, Hint, Resign:
	default:
		return refusal.New(refusal.IllegalMove, "There is no action %q.", m.Action)
	}
	return nil
}

// apply returns the run after e. An entry that check would refuse uses up its
// seq and does nothing else, so every log folds to the same runs everywhere.
func (r *Run) apply(e Entry) *Run {
	next := *r
	next.before, next.seq = r, r.seq+1
	if r.state == Racing {
		next.last = e // a finished run keeps the entry that finished it
	}
	if r.check(e.Move) != nil {
		return &next
	}
	switch e.Action {
	case Play:
		position, _ := r.Position().Apply(e.Play)
		next.line = &node{parent: r.line, play: e.Play, position: position, depth: r.line.depth + 1}
		next.bestLeft = min(r.bestLeft, position.Left())
		if position.Left() == 0 {
			next.state = Cleared
		}
	case Undo:
		next.line = r.line.parent
		next.takebacks++
	case Restart:
		next.line = r.line.ancestor(0)
		next.takebacks++
	case Rescue:
		next.line = r.line.ancestor(e.Kept)
		next.frozenUntil = e.At.Add(r.RescueFreeze())
		next.rescues++
	case Hint:
		next.frozenUntil = e.At.Add(HintFreeze)
		next.hints++
	case Resign:
		next.state = Resigned
	}
	return &next
}
