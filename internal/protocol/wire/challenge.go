package wire

import (
	"time"

	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/match"
)

// Challenge is a run that others are invited to beat.
type Challenge struct {
	RaceID       string             `json:"raceId"`
	Game         string             `json:"game"`
	Mode         match.Mode         `json:"mode"`
	Difficulty   *solver.Difficulty `json:"difficulty"`
	DealWinnable *bool              `json:"dealWinnable"`
	EndedAt      int64              `json:"endedAt"`
	Standing     Standing           `json:"standing"`
	// Standing gives only the first reason why a run is unranked, which may hide these.
	Aided       bool   `json:"aided"`
	TooFast     bool   `json:"tooFast"`
	URL         string `json:"url"`
	ClosedUntil *int64 `json:"closedUntil"`
}

// NewChallenge returns the challenge to beat one standing of a result.
func NewChallenge(r match.Result, s match.Standing, url string, closedUntil time.Time) Challenge {
	return Challenge{
		RaceID:       r.Spec.ID,
		Game:         r.Spec.Game(),
		Mode:         r.Spec.Mode,
		Difficulty:   OrNull(r.Spec.Difficulty),
		DealWinnable: Winnable(r.Spec.Difficulty, r.Spec.Lost),
		EndedAt:      r.EndedAt.UnixMilli(),
		Standing:     NewStanding(r.Spec, s),
		Aided:        s.Aids > 0,
		TooFast:      s.TooFast(),
		URL:          url,
		ClosedUntil:  instant(closedUntil),
	}
}

// Attempt is someone's best try at a ghost.
type Attempt struct {
	row
	State    match.State `json:"state"`
	BestLeft int         `json:"bestLeft"`
	TimeMs   *int64      `json:"timeMs"`
	Aided    bool        `json:"aided"`
}

// NewAttempts returns a page of a challenge's board.
func NewAttempts(page leaderboard.Page, name func(string) string) []Attempt {
	return Each(page.Entries, func(e leaderboard.Entry) Attempt {
		return Attempt{newRow(e, name), e.State, e.BestLeft, clearTime(e.State, time.Duration(e.Value)*time.Millisecond), e.Aided}
	})
}
