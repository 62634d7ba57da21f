package rooms

import (
	"slices"
	"time"

	"github.com/impatience-race/impatience/match"
)

// connectedSince reports whether the member has been online at any time from start until now.
func (m Member) connectedSince(start, now time.Time) bool {
	return !now.Before(start) && (m.Online() || !m.OfflineSince.Before(start))
}

// noteDeparture remembers a racer who leaves without having seen the race, since their
// member's record, which shows that, is about to go.
func (r *Room) noteDeparture(playerID string, now time.Time) {
	m := r.Member(playerID)
	if m != nil && m.Bot == "" && r.inRace(playerID) && !m.connectedSince(r.Race.Spec.StartsAt, now) {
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

// MarkAbsent marks, in the result of the room's race, the people who were never connected
// at or after its start, or whose run was called off. A game for one counts whether or not its player came.
func (r *Room) MarkAbsent(result *match.Result) {
	if !r.racing(result.Spec.ID) || r.Traits().Solo {
		return
	}
	for i, s := range result.Standings {
		m := r.Member(s.ID)
		neverCame := m != nil && !m.connectedSince(result.Spec.StartsAt, result.EndedAt)
		neverSaw := neverMoved(s) && (neverCame || slices.Contains(r.Race.LeftEarly, s.ID))
		result.Standings[i].Absent = neverSaw || r.ignoredDraft(s.ID, s.Moves) || r.Race.CalledOff && cutShort(s)
	}
}
