package rooms

import (
	"slices"
	"time"

	"github.com/impatience-race/impatience/match"
)

// The least that quick match expects of a room's settings.
const (
	usualSeats     = 4
	usualTimeLimit = 3 * time.Minute
)

const (
	// rivalWait is how long one ready racer in a public room waits for a second.
	rivalWait = 8 * time.Second
	// aloneWait replaces it when nobody else is online. It only gathers people who press together.
	aloneWait = time.Second
	// resultsWait replaces it when a newcomer waits for someone who is reading their results.
	resultsWait = 20 * time.Second
	// shortCountdown is for a first race that has no other person to wait for.
	shortCountdown = 3 * time.Second
)

// OpenToQuickMatch reports whether the room is what someone who presses Play now expects:
// public, on ordinary terms, with no idle host, and between races or racing only bots.
func (r *Room) OpenToQuickMatch(now time.Time) bool {
	if !r.Settings.Public || !r.Settings.usual() {
		return false
	}
	if r.midRace() {
		racer := r.LoneRacer()
		return racer != nil && (racer.Online() || r.someoneQueued() || r.Phase(now) == Countdown)
	}
	host := r.Member(r.HostID)
	return host == nil || !host.Idle || len(r.readyPeople(now)) > 0
}

func (s Settings) usual() bool {
	return s.Deal.Code == "" && !s.HostStarts && s.Seats >= usualSeats && s.TimeLimit >= usualTimeLimit &&
		s.EffectiveFinishWindow() >= match.DefaultFinishWindow
}

// HasEagerRival reports whether someone other than the player has asked for a race, by Play now or by being ready.
func (r *Room) HasEagerRival(playerID string, now time.Time) bool {
	return slices.ContainsFunc(r.Members, func(m Member) bool {
		return m.ID != playerID && m.present(now) && m.WantsSeat && !m.Idle && (m.Matched || m.Ready())
	})
}

// Seekers returns the people in the room whom a newcomer would be raced against soon: those
// who are ready or queued, and anyone who is alone in a lobby or with the room's own bots.
func (r *Room) Seekers(now time.Time) []string {
	alone := r.SeatsWanted(now) == 1 && r.Phase(now) == Lobby
	var ids []string
	for _, m := range r.Members {
		if m.Online() && (m.Ready() || m.Queued || m.Seated && (alone || r.midRace() && r.hasFillers())) {
			ids = append(ids, m.ID)
		}
	}
	return ids
}

// SkipRivalWait records that a member has nobody to wait for, being alone on the site.
func (r *Room) SkipRivalWait(playerID string) {
	if m := r.Member(playerID); m != nil && m.Ready() {
		m.Alone = true
	}
}

// waitForRival returns how long the only ready person in a public room waits for a second.
func (r *Room) waitForRival(first Member, now time.Time) time.Duration {
	raced := func(m Member) bool { return r.Race != nil && r.Race.Spec.Has(m.ID) }
	atResults := func(m Member) bool { return raced(m) && m.Seated && m.Online() && !m.Idle }
	switch {
	case first.Alone && r.SeatsWanted(now) == 1:
		return aloneWait
	case !raced(first) && slices.ContainsFunc(r.Members, atResults):
		return resultsWait
	default:
		return rivalWait
	}
}

// CountdownLength returns how long the race about to begin counts down, given the site's usual length.
func (r *Room) CountdownLength(usual time.Duration, now time.Time) time.Duration {
	ready := r.readyPeople(now)
	switch {
	case r.Traits().Solo:
		return 0
	case r.Race == nil && len(ready) == 1 && (ready[0].Alone || r.WarmUp):
		return min(usual, shortCountdown)
	default:
		return usual
	}
}

// MakeWarmUp turns a new private room into a race between its founder and bots, which
// begins as the founder connects and costs nothing to leave.
func (r *Room) MakeWarmUp(bots []match.Racer, now time.Time) {
	r.WarmUp = true
	r.Settings.Title = "Warm-up"
	r.Disown()
	r.Members[0].setReady(now)
	r.AddFillers(bots)
}

func (r *Room) hasFillers() bool {
	return slices.ContainsFunc(r.Members, func(m Member) bool { return m.Filler })
}
