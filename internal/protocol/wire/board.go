package wire

import (
	"encoding/json"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/match"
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
