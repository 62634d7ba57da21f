package rooms

import (
	"slices"
	"time"

	"github.com/impatience-race/impatience/match"
)

// idleAfter is how long before a race ran out someone must have stopped moving to be idle.
const idleAfter = time.Minute

func (r *Room) racing(raceID string) bool { return r.midRace() && r.Race.Spec.ID == raceID }

// Reschedule brings forward the end of the race under way.
func (r *Room) Reschedule(raceID string, endsAt time.Time) {
	if r.racing(raceID) && endsAt.Before(r.Race.EndsAt) {
		r.Race.EndsAt = endsAt
		r.giveUpOnAway(endsAt)
	}
}

// Conclude takes the room to its results. It counts a race once, however often
// it is told.
func (r *Room) Conclude(result match.Result) {
	if !r.racing(result.Spec.ID) {
		return
	}
	r.Race.Over, r.Race.EndsAt = true, result.EndedAt
	r.clearDrafts()
	if !r.Traits().KeepsDeal {
		r.Settings.Deal = Deal{}
	}
	if r.Traits().Planned {
		return
	}
	if r.Race.CalledOff && !slices.ContainsFunc(result.Standings, func(s match.Standing) bool { return s.Bot == "" && !s.Absent }) {
		return
	}
	r.Series.Races++
	if r.Traits().Solo {
		return
	}
	r.Series.add(result.Without(nil).Named(r.Race.Spec.Name), r.Settings.FirstTo)
	for _, s := range result.Standings {
		if m := r.Member(s.ID); m != nil && m.Bot == "" {
			still := result.EndedAt.Sub(result.Spec.StartsAt) - max(s.Time, s.StartDelay)
			neverMoved := s.Moves == 0 && s.StartDelay == 0 // a late starter may have had no time to
			m.Idle = s.State == match.TimedOut && (neverMoved || still >= idleAfter)
		}
	}
}
