package rooms

import (
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

var errNoSeat = refusal.New(refusal.RoomFull, "Every seat in this room is taken.")

// WantSeat records whether a member wants to race or only to watch. Normalize
// seats them when it can.
func (r *Room) WantSeat(playerID string, want bool) error {
	m, err := r.member(playerID)
	if err != nil {
		return err
	}
	if r.inRace(playerID) && !want {
		return refusal.New(refusal.WrongPhase, "You are in this race; resign to stop racing.")
	}
	if err := r.checkNotBarred(playerID); err != nil && want {
		return err
	}
	m.wantSeat(want)
	m.Declined = !want
	return nil
}

func (m *Member) wantSeat(want bool) {
	m.WantsSeat = want
	if !want {
		m.unseat()
	}
}

func (m *Member) unseat() {
	m.Seated = false
	m.clearReady()
}

// SeatsWanted returns how many people who are there hold a seat or wait for one.
func (r *Room) SeatsWanted(now time.Time) int {
	return r.count(func(m Member) bool { return m.WantsSeat && m.present(now) })
}

// HasFreeSeat reports whether a newcomer would be seated for the next race.
func (r *Room) HasFreeSeat(now time.Time) bool {
	return !r.Settings.Locked && r.SeatsWanted(now) < r.Settings.Seats && len(r.Members) < maxMembers
}

func (r *Room) seatsTaken() int { return r.count(func(m Member) bool { return m.Seated }) }

// fillSeats seats those who wait, in order of arrival. Bots and the absent give
// way to them.
func (r *Room) fillSeats(now time.Time) {
	waiting := func(m Member) bool { return m.WantsSeat && !m.Seated && m.present(now) }
	for slices.ContainsFunc(r.Members, waiting) {
		if r.seatsTaken() >= r.Settings.Seats && !r.vacateSeat(func(m Member) bool { return !m.present(now) }) {
			return
		}
		r.Members[slices.IndexFunc(r.Members, waiting)].Seated = true
	}
}

// vacateSeat frees the seat of the last person who is absent, or else of the
// last bot, and reports whether there was one.
func (r *Room) vacateSeat(absent func(Member) bool) bool {
	for i, m := range slices.Backward(r.Members) {
		if m.Seated && m.Bot == "" && absent(m) {
			r.Members[i].unseat()
			return true
		}
	}
	for i, m := range slices.Backward(r.Members) {
		if m.Bot != "" {
			r.Members = slices.Delete(r.Members, i, i+1)
			return true
		}
	}
	return false
}
