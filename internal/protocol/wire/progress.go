package wire

import (
	"bytes"
	"time"

	"github.com/impatience-race/impatience/match"
)

// List is a message that ends in an array with a part for each of some racers.
// Viewers need different parts, so each is encoded once and the rest is copying.
type List struct{ head []byte }

const listEnd = "]}"

// newList takes a message whose last field is an empty array.
func newList(message any) List { return List{bytes.TrimSuffix(Encode(message), []byte(listEnd))} }

// Begin appends the message as far as its array.
func (l List) Begin(b []byte) []byte { return append(b, l.head...) }

// Add appends a part to a message that has been begun.
func (List) Add(b, part []byte) []byte {
	if b[len(b)-1] != '[' {
		b = append(b, ',')
	}
	return append(b, part...)
}

// End appends what follows the last part.
func (List) End(b []byte) []byte { return append(b, listEnd...) }

// ofAll returns the message with a part for every racer.
func (l List) ofAll(race *match.Race, part func(lane int, run *match.Run) []byte) []byte {
	b := l.Begin(nil)
	for i, run := range race.Runs() {
		b = l.Add(b, part(i, run))
	}
	return l.End(b)
}

// ProgressList is the message for how racers stand, with parts from [AppendProgress].
func ProgressList(spec *match.Spec, endsAt time.Time) List {
	return newList(struct {
		Type   string      `json:"type"`
		RaceID string      `json:"raceId"`
		EndsAt *int64      `json:"endsAt"`
		Racers [0]struct{} `json:"racers"`
	}{Type: "progress", RaceID: spec.ID, EndsAt: deadline(spec.Mode, endsAt)})
}

// AppendProgress appends how a racer stands. Once the race is over, one who was
// still racing has timed out.
func AppendProgress(b []byte, spec *match.Spec, playerID string, run *match.Run, over bool) []byte {
	state := run.State()
	if state == match.Racing && over {
		state = match.TimedOut
	}
	b = appendID(append(b, `{"playerId":`...), playerID)
	b = appendInt(append(b, `,"left":`...), run.Position().Left())
	b = appendInt(append(b, `,"bestLeft":`...), run.BestLeft())
	b = appendID(append(b, `,"state":`...), string(state))
	b = appendOrNull(append(b, `,"timeMs":`...), clearTime(state, run.Last().At.Sub(spec.StartsAt)))
	b = appendOrNull(append(b, `,"frozenUntil":`...), instant(run.FrozenUntil()))
	return append(b, '}')
}

// FinalProgress is the message for how all of a race's racers stood at its end.
func FinalProgress(spec *match.Spec, race *match.Race) []byte {
	return ProgressList(spec, race.EndsAt()).ofAll(race, func(i int, run *match.Run) []byte {
		return AppendProgress(nil, spec, spec.Racers[i].ID, run, true)
	})
}

// BoardList is the message for racers' boards, with parts from [AppendBoard].
func BoardList(raceID string) List {
	return newList(struct {
		Type   string      `json:"type"`
		RaceID string      `json:"raceId"`
		Boards [0]struct{} `json:"boards"`
	}{Type: "boards", RaceID: raceID})
}

// AppendBoard appends a racer's board.
func AppendBoard(b []byte, playerID string, run *match.Run) []byte {
	return append(appendLayout(appendID(append(b, `{"playerId":`...), playerID), run.Position().Layout()), '}')
}

// FinalBoards is the message for all of a race's boards at its end.
func FinalBoards(spec *match.Spec, race *match.Race) []byte {
	return BoardList(spec.ID).ofAll(race, func(i int, run *match.Run) []byte { return AppendBoard(nil, spec.Racers[i].ID, run) })
}
