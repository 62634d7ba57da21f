package wire

import (
	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/replay/review"
)

// ReviewedRun is where one racer went wrong.
type ReviewedRun struct {
	PlayerID     string        `json:"playerId"`
	Accuracy     *float64      `json:"accuracy"`
	Mistakes     []Mistake     `json:"mistakes"`
	Continuation *Continuation `json:"continuation"`
}

// Continuation is how an unfinished run could have cleared the deal after Seq moves.
type Continuation struct {
	Seq  int           `json:"seq"`
	Line []engine.Play `json:"line"`
}

func newContinuation(c *review.Continuation) *Continuation {
	if len(c.Line) == 0 {
		return nil
	}
	return &Continuation{c.Seq, c.Line}
}

// Mistake is a play that lost the deal.
type Mistake struct {
	Seq          int         `json:"seq"`
	Play         engine.Play `json:"play"`
	Better       engine.Play `json:"better"`
	CostMs       int64       `json:"costMs"`
	RecoveredSeq *int        `json:"recoveredSeq"`
}

// Review returns the body of the answer that gives a race's review.
func Review(runs []review.Run) []byte {
	return append(Encode(map[string][]ReviewedRun{"runs": newReview(runs)}), '\n')
}

func newReview(runs []review.Run) []ReviewedRun {
	return Each(runs, func(r review.Run) ReviewedRun {
		return ReviewedRun{
			PlayerID: r.PlayerID,
			Accuracy: share(r.Judged-len(r.Mistakes), r.Judged),
			Mistakes: Each(r.Mistakes, func(m review.Mistake) Mistake {
				return Mistake{m.Seq, m.Play, m.Better, m.Cost.Milliseconds(), OrNull(m.RecoveredSeq)}
			}),
			Continuation: newContinuation(r.Continuation),
		}
	})
}
