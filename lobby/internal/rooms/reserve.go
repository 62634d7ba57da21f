package rooms

import (
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

const (
	// guideTime is how long a start is held for someone who is learning the game.
	guideTime = 45 * time.Second
	// longestHold is how long after two people are ready a start can still be held, however many arrive.
	longestHold = time.Minute
)

// Reserve makes a player ready for the next race, ahead of their connection. Between
// races it seats them, and during one it queues them. It is idempotent.
func (r *Room) Reserve(playerID, name string, now time.Time) error {
	if err := r.checkNotKicked(playerID); err != nil {
		return err
	}
	if r.inRace(playerID) {
		return refusal.New(refusal.WrongPhase, "You are in this room's race already.")
	}
	m := r.Member(playerID)
	if (m == nil || !m.Seated && !m.Queued) && !r.HasFreeSeat(now) {
		return errNoSeat
	}
	if m == nil {
		r.Members = append(r.Members, Member{ID: playerID, Name: name, OfflineSince: now})
		m = &r.Members[len(r.Members)-1]
	}
	if !m.Online() {
		m.OfflineSince = now
	}
	m.WantsSeat, m.Declined, m.Idle, m.Matched, m.Queued = true, false, false, true, true
	r.Normalize(now)
	return nil
}

// HasReservation reports whether Reserve has already put the player in the room's next
// race, or in one that they have yet to see.
func (r *Room) HasReservation(playerID string, now time.Time) bool {
	m := r.Member(playerID)
	return m != nil && m.Matched && (m.Ready() || m.Queued) || r.Expects(playerID, now)
}

// Expects reports whether Reserve has put the player in a race that is counting down, or
// that began before they had ever connected.
func (r *Room) Expects(playerID string, now time.Time) bool {
	m := r.Member(playerID)
	return m != nil && m.Matched && r.inRace(playerID) && (r.Phase(now) == Countdown || m.Connection.ID == "")
}

// AwaitLearner holds the next start while a member goes through the guide. Their
// next SetReady ends that.
func (r *Room) AwaitLearner(playerID string, now time.Time) {
	if m := r.Member(playerID); m != nil && !m.Learning(now) {
		m.LearningUntil = now.Add(guideTime)
	}
}

// Learning reports whether the member is being given time for the guide.
func (m Member) Learning(now time.Time) bool { return now.Before(m.LearningUntil) }

// canQueue reports whether a member can say during a race that they are ready for the next.
func (r *Room) canQueue(m *Member) bool {
	return r.Settings.Public && r.midRace() && m.WantsSeat && !m.Seated
}

// readyQueued makes ready those who were queued and now have a seat.
func (r *Room) readyQueued(now time.Time) {
	for i := range r.Members {
		if m := &r.Members[i]; m.Queued && m.Seated {
			m.Queued = false
			m.setReady(now)
		}
	}
}

// heldUntil returns when the last of those who are ready will have had time to connect,
// to learn the game and to read their results, or zero if nobody needs any.
func heldUntil(ready []Member) time.Time {
	var until time.Time
	for _, m := range ready {
		until = later(until, m.LearningUntil)
		if m.Drafted {
			until = later(until, m.ReadyAt.Add(resultsWait))
		}
		if m.Connection.ID == "" {
			until = later(until, m.OfflineSince.Add(reconnectGrace))
		}
	}
	if limit := ready[min(1, len(ready)-1)].ReadyAt.Add(longestHold); limit.Before(until) {
		return limit
	}
	return until
}

func later(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
