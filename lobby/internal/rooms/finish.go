package rooms

import (
	"time"

	"github.com/impatience-race/impatience/match"
)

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
	if !r.Traits().KeepsDeal {
		r.Settings.Deal = Deal{}
	}
	r.Series.Races++
	if winner, ok := result.Winner(); ok {
		winner.Name = r.Race.Spec.Name(winner.ID)
		r.Series.add(winner, r.Settings.FirstTo)
	}
	for _, s := range result.Standings {
		if m := r.Member(s.ID); m != nil && m.Bot == "" && !r.Traits().Solo {
			still := result.EndedAt.Sub(result.Spec.StartsAt) - s.Time
			m.Idle = s.State == match.TimedOut && (s.Moves == 0 || still >= match.DefaultFinishWindow)
		}
	}
}
