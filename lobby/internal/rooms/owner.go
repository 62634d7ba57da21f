package rooms

import (
	"cmp"
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// ownedKeptFor is how long a room with an owner outlives its last use.
const ownedKeptFor = 30 * day

// Owned reports whether the room is one that people come back to: it has an owner, and is not for one.
func (r *Room) Owned() bool { return r.OwnerID != "" && !r.Traits().Solo }

// KeptFor returns how long the room is to be stored if it does not change again.
func (r *Room) KeptFor(now time.Time) time.Duration {
	keptFor := day
	if r.Owned() || r.Traits().Planned {
		keptFor = ownedKeptFor
	}
	keptFor += later(r.Cup.Plan.StartsAt, now).Sub(now)
	if r.Unfinished(now) {
		keptFor += r.Race.EndsAt.Sub(now)
	}
	return keptFor
}

// Disown makes the room nobody's, for good.
func (r *Room) Disown() { r.OwnerID, r.OwnerName, r.Ownerless = "", "", true }

// ensureOwner gives the room to its host if its owner has given it up, or if an earlier
// release stored it. Nobody comes to own a room by having been sent there by quick match.
func (r *Room) ensureOwner() {
	if r.OwnerName != "" || r.Ownerless || r.Traits().Planned {
		return
	}
	switch m := r.Member(cmp.Or(r.OwnerID, r.HostID)); {
	case m == nil:
	case m.Matched:
		r.Disown()
	default:
		r.OwnerID, r.OwnerName = m.ID, m.Name
	}
}

// GiveUp has the owner leave the room to its next host. For anyone else, and in a cup's room, it does nothing.
func (r *Room) GiveUp(playerID string, now time.Time) error {
	switch {
	case playerID != r.OwnerID || r.Traits().Planned:
	case r.inRace(playerID) && r.Member(playerID) != nil:
		return refusal.New(refusal.WrongPhase, "You are in that room's race. Leave the room first, or wait until the race is over.")
	default:
		r.Expel(playerID, now)
	}
	return nil
}

// Expel is Leave for someone who is not coming back, and so no longer owns the room.
func (r *Room) Expel(playerID string, now time.Time) {
	r.Leave(playerID, now)
	if r.Owned() && playerID == r.OwnerID {
		r.OwnerID, r.OwnerName = "", ""
	}
}

// InCharge reports whether the player is the owner, or the host of a room that has none.
func (r *Room) InCharge(playerID string) bool { return playerID == cmp.Or(r.OwnerID, r.HostID) }

// Readmit lets someone who was kicked come back.
func (r *Room) Readmit(ownerID, playerID string) error {
	if !r.InCharge(ownerID) {
		return refusal.New(refusal.NotHost, "Only the room's owner can let someone back in.")
	}
	r.Kicked = slices.DeleteFunc(r.Kicked, func(id string) bool { return id == playerID })
	return nil
}
