package rooms

import (
	"cmp"
	"slices"
	"time"

	"github.com/impatience-race/impatience/match"
)

// connectedSince reports whether the member has been online, and not away, at any time from start until now.
func (m Member) connectedSince(start, now time.Time) bool {
	return !cmp.Or(m.AwaySince, m.OfflineSince, now).Before(start) && !now.Before(start)
}

// noteAway keeps AwaySince true of a connection that is about to replace the member's last.
func (m *Member) noteAway(a Arrival) {
	if a.Away {
		m.AwaySince = cmp.Or(m.AwaySince, m.OfflineSince, a.Connection.Since)
	} else {
		m.AwaySince = time.Time{}
	}
}

// giveUpOnAway ends the wait for the racers who have been away ever since the deal, now that the race is to end
// at endsAt. Someone with a later start may not have been called yet, and keeps their run.
func (r *Room) giveUpOnAway(endsAt time.Time) {
	for _, racer := range r.Race.Spec.Racers {
		if m := r.Member(racer.ID); m != nil && !m.AwaySince.IsZero() && racer.StartDelay == 0 {
			r.noteDeparture(m.ID, endsAt)
		}
	}
}

// Missed reports whether a racer has lost their run in the latest race without seeing its cards.
func (r *Room) Missed(playerID string) bool {
	return r.Race != nil && slices.Contains(r.Race.LeftEarly, playerID)
}

// noteDeparture remembers a racer who drops out without having seen the race, since their
// member's record, which shows that, may go or change.
func (r *Room) noteDeparture(playerID string, now time.Time) {
	m := r.Member(playerID)
	if m != nil && m.Bot == "" && r.inRace(playerID) && !r.Missed(playerID) && !m.connectedSince(r.Race.Spec.StartsAt, now) {
		r.Race.LeftEarly = append(r.Race.LeftEarly, playerID)
	}
}

// noteReturn undoes noteDeparture for a racer who is back before the start. One who
// comes back later finds their run resigned, and stays absent.
func (r *Room) noteReturn(playerID string, now time.Time) {
	if r.Phase(now) == Countdown {
		r.Race.LeftEarly = slices.DeleteFunc(r.Race.LeftEarly, func(id string) bool { return id == playerID })
	}
}

// MayBeAbsent reports whether MarkAbsent could mark a standing.
func MayBeAbsent(s match.Standing) bool { return neverMoved(s) || cutShort(s) }

// cutShort reports whether a standing is that of a person who was still racing at the end.
func cutShort(s match.Standing) bool { return s.Bot == "" && s.State == match.TimedOut }

// neverMoved reports whether a standing is a person's with no move of their own. The
// resignation of someone who has left is made for them.
func neverMoved(s match.Standing) bool {
	return s.Bot == "" && (s.Moves == 0 || s.Moves == 1 && s.State == match.Resigned)
}

// MarkAbsent marks, in the result of the room's race, the people who were offline or away from
// its start onwards, or whose run was called off. A game for one counts whether or not its player came.
func (r *Room) MarkAbsent(result *match.Result) {
	if !r.racing(result.Spec.ID) || r.Traits().Solo {
		return
	}
	for i, s := range result.Standings {
		m := r.Member(s.ID)
		neverCame := m != nil && !m.connectedSince(result.Spec.StartsAt, result.EndedAt)
		neverSaw := neverMoved(s) && (neverCame || r.Missed(s.ID))
		result.Standings[i].Absent = neverSaw || r.ignoredDraft(s.ID, s.Moves) || r.Race.CalledOff && cutShort(s)
	}
}
