package match

import (
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// Action is the kind of a move.
type Action string

// A racer either plays cards or takes one of the race's own actions.
const (
	Play    Action = "play"    // any play that the game's rules know
	Undo    Action = "undo"    // take back the last play
	Restart Action = "restart" // return to the opening position
	Rescue  Action = "rescue"  // from a dead end, return to the last winnable position
	Hint    Action = "hint"    // learn a play that keeps the deal winnable
	Resign  Action = "resign"  // end the run
)

// Move is one thing a racer does. Equal moves compare equal.
type Move struct {
	Action Action      `json:"action"`
	Play   engine.Play `json:"play,omitzero"` // set when Action is Play
}

// ParseMove reads a move as the protocol spells it, where a play goes by the
// name of its own action, such as "remove".
func ParseMove(action string, cards []engine.Card, to int) (Move, error) {
	switch a := Action(action); a {
	case Undo, Restart, Rescue, Hint, Resign:
		return Move{Action: a}, nil
	default:
		play, err := engine.NewPlay(engine.Action(action), cards, to)
		if err != nil {
			return Move{}, refusal.New(refusal.IllegalMove, "%v", err)
		}
		return Move{Action: Play, Play: play}, nil
	}
}

// Step is a move together with what the solver said about it, so that reading
// a race back never needs the solver.
type Step struct {
	Move
	// Suggestion is a hint's play. It is zero if no win was found.
	Suggestion engine.Play `json:"suggestion,omitzero"`
	// Kept is how many plays of the racer's line a rescue leaves standing.
	Kept int `json:"kept,omitzero"`
	// Unproved marks a search that ran out. A hint then says nothing, and a rescue
	// does not know that the play after those kept was a mistake.
	Unproved bool `json:"unproved,omitzero"`
}

// Entry is a step as a race's log holds it.
type Entry struct {
	Step
	At     time.Time
	Offset int // the entry's place among all of the race's entries
}
