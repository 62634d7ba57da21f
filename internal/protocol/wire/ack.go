package wire

import (
	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/games/rulebook"
	"github.com/impatience-race/impatience/match"
)

// Ack is the message that acknowledges a run's last move.
func Ack(raceID string, run *match.Run) []byte {
	var buf [512]byte // on the stack, so that the copy at the end is the only allocation for an ordinary ack
	b := appendID(append(buf[:0], `{"type":"ack","raceId":`...), raceID)
	b = appendInt(append(b, `,"seq":`...), run.Seq())
	b = appendInt(append(b, `,"left":`...), run.Position().Left())
	if rearranges(run) {
		b = appendLayout(b, run.Position().Layout())
	}
	if action := run.Last().Action; action == match.Hint || action == match.Rescue {
		b = append(append(b, ','), aidFields(run)[1:]...) // all but the opening brace
	} else {
		b = append(b, '}')
	}
	return append([]byte(nil), b...)
}

// aidFields returns, as a JSON object, the fields that an ack has after a hint or a rescue.
func aidFields(run *match.Run) []byte {
	fields := struct {
		FrozenUntil    *int64 `json:"frozenUntil"`
		RescueFreezeMs int64  `json:"rescueFreezeMs,omitzero"`
		aid
	}{FrozenUntil: instant(run.FrozenUntil()), aid: aidOf(run)}
	if run.Last().Action == match.Rescue {
		fields.RescueFreezeMs = run.RescueFreeze().Milliseconds()
	}
	return Encode(fields)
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
