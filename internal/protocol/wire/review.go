package wire

import (
	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/replay/review"
)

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
	return Each(runs, func(r review.Run) ReviewedRun {
		return ReviewedRun{
			PlayerID: r.PlayerID,
			Accuracy: share(r.Judged-len(r.Mistakes), r.Judged),
			Mistakes: Each(r.Mistakes, func(m review.Mistake) Mistake {
				return Mistake{m.Seq, m.Play, m.Better, m.Cost.Milliseconds(), OrNull(m.RecoveredSeq)}
			}),
		}
	})
}
