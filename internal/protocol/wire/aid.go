package wire

import (
	"encoding/json"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/match"
)

// aid is what a hint or rescue told the racer, while it is their last move.
type aid struct {
	Hint    json.RawMessage `json:"hint,omitzero"`
	Rescued *rescued        `json:"rescued,omitzero"`
}

type hint struct {
	Winnable *bool `json:"winnable"` // null if the search ran out
}

type rescued struct {
	Kept    int         `json:"kept"`
	Mistake engine.Play `json:"mistake"` // null if it was not proved
}

func aidOf(run *match.Run) aid {
	switch last := run.Last(); {
	case last.Action == match.Rescue:
		mistake, _ := run.Mistake()
		return aid{Rescued: &rescued{last.Kept, mistake}}
	case last.Action != match.Hint:
		return aid{}
	case last.Unproved:
		return aid{Hint: Encode(hint{})}
	case last.Suggestion == engine.Play{}:
		return aid{Hint: Encode(hint{new(false)})}
	default:
		return aid{Hint: join(hint{new(true)}, last.Suggestion)}
	}
}
