package wire

import (
	"encoding/json"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/match"
)

// Replay is a finished race with all of its moves.
type Replay struct {
	Result
	StartsAt    int64          `json:"startsAt"`
	EndedAt     int64          `json:"endedAt"`
	DurationMs  int64          `json:"durationMs"`
	ClosedUntil *int64         `json:"closedUntil"`
	Opening     *engine.Layout `json:"opening"`
	Runs        []Run          `json:"runs"`
}

// Run is one racer's moves.
type Run struct {
	PlayerID string            `json:"playerId"`
	Moves    []json.RawMessage `json:"moves"`
}

// NewReplay returns a result with the moves of race, which may be nil. Before
// closedUntil it has nothing that tells the cards.
func NewReplay(r match.Result, race *match.Race, closedUntil time.Time) Replay {
	replay := Replay{
		Result:      newResult(r),
		StartsAt:    r.Spec.StartsAt.UnixMilli(),
		EndedAt:     r.EndedAt.UnixMilli(),
		DurationMs:  r.ReplayEndsAt().Sub(r.Spec.StartsAt).Milliseconds(),
		ClosedUntil: instant(closedUntil),
	}
	if replay.ClosedUntil != nil {
		replay.DealCode = nil
		return replay
	}
	if race == nil {
		return replay
	}
	replay.Opening = new(race.Run(r.Standings[0].ID).At(0).Position().Layout())
	replay.Runs = Each(r.Standings, func(s match.Standing) Run {
		return Run{PlayerID: s.ID, Moves: Each(race.Run(s.ID).History(), func(run *match.Run) json.RawMessage {
			return lastMove(run, r.Spec.StartsAt)
		})}
	})
	return replay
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
