package wire

import (
	"encoding/json"
	"sync"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/match"
	"github.com/impatience-race/impatience/internal/rulebook"
)

// aid is what a hint or rescue told the racer, while it is their last move.
type aid struct {
	Hint    *hint    `json:"hint,omitzero"`
	Rescued *rescued `json:"rescued,omitzero"`
}

type hint struct {
	Winnable *bool `json:"winnable"` // null if the search ran out
	play
}

// play is a play's fields, for an object that has others beside them.
type play struct {
	Action string        `json:"action,omitzero"`
	Cards  []engine.Card `json:"cards,omitzero"`
	To     *int          `json:"to,omitzero"`
}

func newPlay(p engine.Play) play {
	fields := play{Action: string(p.Action()), Cards: p.Cards()}
	if to, ok := p.To(); ok {
		fields.To = &to
	}
	return fields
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
		return aid{Hint: &hint{}}
	default:
		return aid{Hint: &hint{new(last.Suggestion != engine.Play{}), newPlay(last.Suggestion)}}
	}
}

// rulesOf holds each game's rules, encoded once.
var rulesOf = sync.OnceValue(func() map[*engine.Game]json.RawMessage {
	rules := map[*engine.Game]json.RawMessage{}
	for _, game := range engine.Games() {
		rules[game] = Encode(struct {
			Summary string `json:"summary"`
			gameRules
		}{game.Summary(), newGameRules(game)})
	}
	return rules
})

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
		Rules          json.RawMessage `json:"rules"`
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
		Rules:          rulesOf()[position.Game()],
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
