package lobby

import (
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/match"
)

// Series is the running score of a room's races.
type Series struct {
	Races    int     `json:"races"`
	Wins     []Tally `json:"wins,omitzero"`     // most first; of equals, who got there first
	WinnerID string  `json:"winnerId,omitzero"` // set once someone reaches Settings.FirstTo
}

// Tally is one racer's wins in a series.
type Tally struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Wins int    `json:"wins"`
}

func (s *Series) add(winner match.Racer, firstTo int) {
	i := slices.IndexFunc(s.Wins, func(t Tally) bool { return t.ID == winner.ID })
	if i < 0 {
		// A room that strangers pass through for days forgets its least winners.
		s.Wins = append(s.Wins[:min(len(s.Wins), maxSeats-1)], Tally{ID: winner.ID})
		i = len(s.Wins) - 1
	}
	s.Wins[i].Name = winner.Name
	s.Wins[i].Wins++
	if s.Wins[i].Wins == firstTo {
		s.WinnerID = winner.ID
	}
	slices.SortStableFunc(s.Wins, func(a, b Tally) int { return b.Wins - a.Wins })
}

func (r *Room) racing(raceID string) bool { return r.midRace() && r.Race.Spec.ID == raceID }

// Reschedule brings forward the end of the race under way.
func (r *Room) Reschedule(raceID string, endsAt time.Time) {
	if r.racing(raceID) && endsAt.Before(r.Race.EndsAt) {
		r.Race.EndsAt = endsAt
	}
}

// Conclude takes the room to its results. It counts a race once, however often
// it is told.
func (r *Room) Conclude(result match.Result) {
	if !r.racing(result.Spec.ID) {
		return
	}
	r.Race.Over, r.Race.EndsAt = true, result.EndedAt
	if mode := r.Format.Mode; mode != match.Chase && mode != match.Practice {
		r.Settings.Deal = Deal{}
	}
	r.Series.Races++
	if winner, ok := result.Winner(); ok {
		winner.Name = r.Race.Spec.Name(winner.ID)
		r.Series.add(winner, r.Settings.FirstTo)
	}
	for _, s := range result.Standings {
		if m := r.Member(s.ID); m != nil && m.Bot == "" && !r.solo() {
			still := result.EndedAt.Sub(result.Spec.StartsAt) - s.Time
			m.Idle = s.State == match.TimedOut && (s.Moves == 0 || still >= match.ClosingTime)
		}
	}
}
