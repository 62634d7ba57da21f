package wire

import (
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/match"
	"github.com/impatience-race/impatience/internal/review"
)

// Replay is a finished race with all of its moves.
type Replay struct {
	Result
	StartsAt    int64          `json:"startsAt"`
	EndedAt     int64          `json:"endedAt"`
	ClosedUntil *int64         `json:"closedUntil"`
	Opening     *engine.Layout `json:"opening"`
	Runs        []Run          `json:"runs"`
}

// Run is one racer's moves.
type Run struct {
	PlayerID string `json:"playerId"`
	Moves    []Move `json:"moves"`
}

// Move is an accepted move.
type Move struct {
	Seq int `json:"seq"`
	play
	AtMs int64 `json:"atMs"`
	Left int   `json:"left"`
	aid
}

// NewReplay returns a result with the moves of race, which may be nil. Before
// closedUntil it has nothing that tells the cards.
func NewReplay(r match.Result, race *match.Race, closedUntil time.Time) Replay {
	replay := Replay{
		Result:      newResult(r),
		StartsAt:    r.Spec.StartsAt.UnixMilli(),
		EndedAt:     r.LastMoment().UnixMilli(),
		ClosedUntil: instant(closedUntil),
	}
	if replay.ClosedUntil != nil {
		replay.DealCode = nil
		return replay
	}
	if race == nil {
		return replay
	}
	newMove := func(run *match.Run) Move {
		last := run.Last()
		m := Move{
			Seq:  run.Seq(),
			play: play{Action: string(last.Action)},
			AtMs: last.At.Sub(r.Spec.StartsAt).Milliseconds(),
			Left: run.Position().Left(),
			aid:  aidOf(run),
		}
		if last.Action == match.Play {
			m.play = newPlay(last.Play)
		}
		return m
	}
	replay.Opening = new(race.Run(r.Standings[0].ID).At(0).Position().Layout())
	replay.Runs = each(r.Standings, func(s match.Standing) Run {
		return Run{PlayerID: s.ID, Moves: each(race.Run(s.ID).History(), newMove)}
	})
	return replay
}

// ReviewedRun is where one racer went wrong.
type ReviewedRun struct {
	PlayerID string    `json:"playerId"`
	Accuracy *float64  `json:"accuracy"`
	Mistakes []Mistake `json:"mistakes"`
}

// Mistake is a play that lost the deal.
type Mistake struct {
	Seq          int         `json:"seq"`
	Play         engine.Play `json:"play"`
	Better       engine.Play `json:"better"`
	CostMs       int64       `json:"costMs"`
	RecoveredSeq *int        `json:"recoveredSeq"`
}

// NewReview returns a review as clients see it.
func NewReview(runs []review.Run) []ReviewedRun {
	return each(runs, func(r review.Run) ReviewedRun {
		return ReviewedRun{
			PlayerID: r.PlayerID,
			Accuracy: share(r.Judged-len(r.Mistakes), r.Judged),
			Mistakes: each(r.Mistakes, func(m review.Mistake) Mistake {
				return Mistake{m.Seq, m.Play, m.Better, m.Cost.Milliseconds(), orNull(m.RecoveredSeq)}
			}),
		}
	})
}
