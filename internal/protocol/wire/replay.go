package wire

import (
	"bytes"
	"encoding/json"
	"fmt"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/match"
)

// replayHead is all of a replay but its "runs".
type replayHead struct {
	Result
	StartsAt    int64          `json:"startsAt"`
	EndedAt     int64          `json:"endedAt"`
	DurationMs  int64          `json:"durationMs"`
	ClosedUntil *int64         `json:"closedUntil"`
	Opening     *engine.Layout `json:"opening"`
	Cup         RaceCup        `json:"cup,omitzero"`
}

func newReplayHead(r match.Result, cup match.CupRound) replayHead {
	return replayHead{
		Cup:        RaceCup(cup),
		Result:     newResult(r),
		StartsAt:   r.Spec.StartsAt.UnixMilli(),
		EndedAt:    r.EndedAt.UnixMilli(),
		DurationMs: r.ReplayEndsAt().Sub(r.Spec.StartsAt).Milliseconds(),
	}
}

// upToRuns returns the replay as far as the value of "runs".
func (h replayHead) upToRuns() []byte {
	head := Encode(h)
	return append(head[:len(head)-1], `,"runs":`...)
}

func (h replayHead) withoutRuns() []byte { return append(h.upToRuns(), "null}\n"...) }

// Moves is the part of a replay that never changes, encoded. Its zero value has no runs.
type Moves struct {
	opening engine.Layout
	runs    map[string][]byte // by racer
}

// Add encodes a racer's run.
func (m *Moves) Add(racerID string, run *match.Run, startsAt time.Time) {
	if m.runs == nil {
		m.opening, m.runs = run.At(0).Position().Layout(), map[string][]byte{}
	}
	moves := Each(run.History(), func(run *match.Run) []byte { return lastMove(run, startsAt) })
	m.runs[racerID] = fmt.Appendf(nil, `{"playerId":%s,"moves":[%s]}`, Encode(racerID), bytes.Join(moves, comma))
}

var comma = []byte(",")

// Replay returns a finished race with its moves, which are nil if they have expired. It
// comes in parts to be written in turn, since the long ones are shared.
func Replay(r match.Result, cup match.CupRound, moves *Moves) [][]byte {
	head := newReplayHead(r, cup)
	if moves == nil {
		return [][]byte{head.withoutRuns()}
	}
	head.Opening = &moves.opening
	parts := [][]byte{append(head.upToRuns(), '[')}
	for i, s := range r.Standings {
		if i > 0 {
			parts = append(parts, comma)
		}
		parts = append(parts, moves.runs[s.ID])
	}
	return append(parts, []byte("]}\n"))
}

// ClosedReplay returns a finished race with nothing that tells its cards.
func ClosedReplay(r match.Result, until time.Time) []byte {
	head := newReplayHead(r, match.CupRound{})
	head.ClosedUntil, head.DealCode = instant(until), nil
	return head.withoutRuns()
}

func lastMove(run *match.Run, startsAt time.Time) json.RawMessage {
	last := run.Last()
	move := struct {
		Seq  int   `json:"seq"`
		AtMs int64 `json:"atMs"`
		Left int   `json:"left"`
		aid
	}{run.Seq(), last.At.Sub(startsAt).Milliseconds(), run.Position().Left(), aidOf(run)}
	if last.Action == match.Play {
		return join(move, last.Play)
	}
	return join(move, map[string]match.Action{"action": last.Action})
}
