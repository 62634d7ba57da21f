package rooms

import (
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// loneRacerAbsence is how long a race against bots is kept for a racer who is offline
// while a person waits for the room.
const loneRacerAbsence = 30 * time.Second

// LoneRacer returns the only person in the race under way, or nil if there are several,
// or they have left.
func (r *Room) LoneRacer() *Member {
	if !r.midRace() || !r.racedAlone() {
		return nil
	}
	return r.Member(r.Race.Spec.PlayerIDs()[0])
}

// racedAlone reports whether the current or latest race has exactly one person in it.
func (r *Room) racedAlone() bool { return r.Race != nil && len(r.Race.Spec.PlayerIDs()) == 1 }

func (r *Room) someoneQueued() bool {
	return slices.ContainsFunc(r.Members, func(m Member) bool { return m.Queued && !m.Seated && m.Online() })
}

// Switch calls off a lone racer's race, and makes them ready to race whoever is queued.
func (r *Room) Switch(playerID string) error {
	racer := r.LoneRacer()
	switch {
	case racer == nil || racer.ID != playerID:
		return refusal.New(refusal.WrongPhase, "Only someone who is racing alone or against bots can switch.")
	case !r.someoneQueued():
		return refusal.New(refusal.WrongPhase, "Nobody is waiting to race you any more.")
	}
	r.Race.CalledOff, racer.Queued = true, true
	return nil
}

// callOffUnwanted calls off a race that nobody would miss.
func (r *Room) callOffUnwanted(now time.Time) {
	if !r.midRace() || r.Race.CalledOff {
		return
	}
	people, racer := r.Race.Spec.PlayerIDs(), r.LoneRacer()
	counting := r.Phase(now) == Countdown
	switch {
	case len(people) > 0 && !slices.ContainsFunc(people, func(id string) bool { return r.Member(id) != nil }):
		r.Race.CalledOff = counting || r.WarmUp // otherwise leaving resigns
	case racer == nil || !r.someoneQueued():
	case counting && racer.Matched && r.hasFillers():
		r.Race.CalledOff, racer.Queued = true, true // they asked for people, and have seen no cards
	default:
		r.Race.CalledOff = !racer.onlineWithin(loneRacerAbsence, now)
	}
}

// BotsUnwanted reports whether the bots should finish at once when the race's people have:
// the room has emptied, or someone is queued for the next race.
func (r *Room) BotsUnwanted() bool {
	empty := len(r.Audience) == 0 && !slices.ContainsFunc(r.Members, Member.Online)
	return r.midRace() && len(r.Race.Spec.PlayerIDs()) > 0 && (empty || r.someoneQueued())
}
