package rooms

import (
	"slices"
	"time"
)

// draftWithin is how long after racing bots someone is still taken to be at their screen.
const draftWithin = time.Minute

// draftLoneRacer makes ready someone who asked for people and has just raced bots, once a
// person is ready to race them. It takes that back if the person goes.
func (r *Room) draftLoneRacer(now time.Time) {
	if !r.racedAlone() || !r.Settings.Public || r.Settings.HostStarts {
		return
	}
	m := r.Member(r.Race.Spec.PlayerIDs()[0])
	if m == nil {
		return
	}
	rival := slices.ContainsFunc(r.readyPeople(now), func(other Member) bool { return other.ID != m.ID })
	atResults := m.Seated && m.Online() && !m.Idle && now.Sub(r.Race.EndsAt) < draftWithin
	switch {
	case m.Drafted && m.Ready() && !rival:
		m.Drafted = false
		m.clearReady()
	case m.Matched && !m.Drafted && !m.Ready() && rival && atResults:
		m.ReadyAt, m.Drafted = now, true
	}
}

// ignoredDraft reports whether a racer was put in the race unasked, and did nothing in it.
func (r *Room) ignoredDraft(playerID string, moves int) bool {
	m := r.Member(playerID)
	return m != nil && m.Drafted && moves == 0
}

func (r *Room) clearDrafts() {
	for i := range r.Members {
		r.Members[i].Drafted = false
	}
}
