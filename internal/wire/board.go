package wire

import (
	"encoding/json"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/match"
	"github.com/impatience-race/impatience/internal/rulebook"
)

// Board is the message that tells a racer all about their run.
func Board(raceID string, run *match.Run, epoch int) []byte {
	position := run.Position()
	return Encode(struct {
		Type   string `json:"type"`
		RaceID string `json:"raceId"`
		Seq    int    `json:"seq"`
		Epoch  int    `json:"epoch"`
		engine.Layout
		Left        int           `json:"left"`
		State       match.State   `json:"state"`
		FrozenUntil *int64        `json:"frozenUntil"`
		Opening     engine.Layout `json:"opening"`
		Line        []engine.Play `json:"line"`
		aid
		HintFreezeMs   int64           `json:"hintFreezeMs"`
		RescueFreezeMs int64           `json:"rescueFreezeMs"`
		Mechanics      json.RawMessage `json:"mechanics"`
	}{
		Type:           "board",
		RaceID:         raceID,
		Seq:            run.Seq(),
		Epoch:          epoch,
		Layout:         position.Layout(),
		Left:           position.Left(),
		State:          run.State(),
		FrozenUntil:    instant(run.FrozenUntil()),
		Opening:        run.At(0).Position().Layout(),
		Line:           run.Line(),
		aid:            aidOf(run),
		HintFreezeMs:   match.HintFreeze.Milliseconds(),
		RescueFreezeMs: run.RescueFreeze().Milliseconds(),
		Mechanics:      mechanicsOf()[position.Game()],
	})
}

// Ack is the message that acknowledges a run's last move.
func Ack(raceID string, run *match.Run) []byte {
	ack := struct {
		Type   string `json:"type"`
		RaceID string `json:"raceId"`
		Seq    int    `json:"seq"`
		Left   int    `json:"left"`
		*engine.Layout
		FrozenUntil    *int64 `json:"frozenUntil,omitzero"`
		RescueFreezeMs int64  `json:"rescueFreezeMs,omitzero"`
		aid
	}{Type: "ack", RaceID: raceID, Seq: run.Seq(), Left: run.Position().Left(), aid: aidOf(run)}

	action := run.Last().Action
	if rearranges(run) {
		ack.Layout = new(run.Position().Layout())
	}
	if action == match.Hint || action == match.Rescue {
		ack.FrozenUntil = instant(run.FrozenUntil())
	}
	if action == match.Rescue {
		ack.RescueFreezeMs = run.RescueFreeze().Milliseconds()
	}
	return Encode(ack)
}

// rearranges reports whether a run's last move did more than take cards away.
func rearranges(run *match.Run) bool {
	switch last := run.Last(); last.Action {
	case match.Play:
		return last.Play.Action() != engine.Remove || rulebook.Of(run.Position().Game()).Mechanics.Stock == rulebook.Refill
	case match.Undo, match.Restart, match.Rescue:
		return true
	default:
		return false
	}
}
