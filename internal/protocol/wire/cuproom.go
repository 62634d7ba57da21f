package wire

import (
	"time"

	"github.com/impatience-race/impatience/match"
)

// RoomCup is a room's part in a cup.
type RoomCup struct {
	ID          string `json:"id"`
	Title       string `json:"title"`
	State       string `json:"state"`
	Rounds      int    `json:"rounds"`
	Round       int    `json:"round"`
	NextRound   *int   `json:"nextRound"`
	NextStartAt *int64 `json:"nextStartAt"`
}

// RaceCup is the round of a cup whose deal a race is on.
type RaceCup struct {
	ID    string `json:"id"`
	Round int    `json:"round"`
}

// EarlierRun is how an earlier attempt at a sealed deal went. It has nothing that tells
// the cards: no moves, and no sign of where one was taken back.
type EarlierRun struct {
	PlayerID string      `json:"playerId"`
	Name     string      `json:"name"`
	State    match.State `json:"state"`
	TimeMs   *int64      `json:"timeMs"`
	BestLeft int         `json:"bestLeft"`
	Progress []milestone `json:"progress"`
}

// milestone is a run's first time with so few cards left.
type milestone struct {
	AtMs int64 `json:"atMs"`
	Left int   `json:"left"`
}

// NewEarlierRun returns the progress of a run in a race that started at startsAt.
func NewEarlierRun(s match.Standing, run *match.Run, startsAt time.Time) EarlierRun {
	progress, best := []milestone{}, run.At(0).BestLeft()
	for _, step := range run.History() {
		if step.BestLeft() < best {
			best = step.BestLeft()
			progress = append(progress, milestone{step.Last().At.Sub(startsAt).Milliseconds(), best})
		}
	}
	return EarlierRun{s.ID, s.Name, s.State, clearTime(s.State, s.Time), s.BestLeft, progress}
}
