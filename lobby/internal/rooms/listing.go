package rooms

import "time"

// Listed reports whether the room belongs in the public directory.
func (r *Room) Listed(now time.Time) bool { return r.Settings.Public && r.Occupied(now) }

// Joinable reports whether a newcomer could sit down and be in the next race to start.
func (r *Room) Joinable(now time.Time) bool { return r.HasFreeSeat(now) && !r.midRace() }

// ListOrder orders the directory, lowest first: rooms that can be joined, then the fullest.
func (r *Room) ListOrder(now time.Time) int64 {
	const joinableBonus = 1000
	order := -int64(r.SeatsWanted(now))
	if r.Joinable(now) {
		order -= joinableBonus
	}
	return order
}
