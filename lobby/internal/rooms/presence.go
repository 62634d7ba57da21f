package rooms

import (
	"maps"
	"slices"
	"time"
)

const (
	// reconnectGrace is how long someone offline still counts as there, so that a reload
	// costs neither the next race nor the host's role.
	reconnectGrace = 8 * time.Second
	// listedFor is how long a room stays occupied once everyone is offline.
	listedFor = 5 * time.Second

	publicAbsence  = 15 * time.Second
	privateAbsence = 10 * time.Minute
)

// Connection identifies a player's connection.
type Connection struct {
	Node  string    `json:"node"`
	ID    string    `json:"conn"`
	Tab   string    `json:"tab,omitzero"` // chosen by the client, and kept across its reconnects
	Since time.Time `json:"since"`
}

// Audience is how many watch from one node without being members.
type Audience struct {
	Size int       `json:"size"`
	At   time.Time `json:"at"`
}

func (m Member) onlineWithin(d time.Duration, now time.Time) bool {
	return m.Online() || m.Bot == "" && now.Sub(m.OfflineSince) < d
}

// present reports whether the member is a person who is online or only just went.
func (m Member) present(now time.Time) bool { return m.onlineWithin(reconnectGrace, now) }

// Occupied reports whether anyone is, or a moment ago was, in the room.
func (r *Room) Occupied(now time.Time) bool {
	return slices.ContainsFunc(r.Members, func(m Member) bool { return m.onlineWithin(listedFor, now) })
}

// ReportConnections records what a node knows: which of its connections to the room are
// open, and how large its audience is.
func (r *Room) ReportConnections(node string, open func(conn string) bool, audience int, now time.Time) {
	for i := range r.Members {
		switch m := &r.Members[i]; {
		case m.Connection.Node != node:
		case open(m.Connection.ID) == m.Online():
		case m.Online():
			m.OfflineSince = now
		default:
			m.OnlineSince, m.OfflineSince = now, time.Time{}
		}
	}
	switch {
	case audience == r.Audience[node].Size:
	case audience == 0:
		delete(r.Audience, node)
	case r.Audience == nil:
		r.Audience = map[string]Audience{node: {audience, now}}
	default:
		r.Audience[node] = Audience{audience, now}
	}
}

// DisconnectDeadNodes takes offline, as of at, everyone whose node is dead. dead is
// told when the node last wrote to the room about them. That must outweigh a stale
// lease, or two nodes would undo each other's writes without end.
func (r *Room) DisconnectDeadNodes(dead func(node string, aliveAt time.Time) bool, at time.Time) {
	for i := range r.Members {
		if m := &r.Members[i]; m.Online() && dead(m.Connection.Node, m.OnlineSince) {
			m.OfflineSince = at
		}
	}
	maps.DeleteFunc(r.Audience, func(node string, c Audience) bool { return dead(node, c.At) })
}

// keepsSeatFor returns how long someone offline stays a member of an unlocked room.
func (r *Room) keepsSeatFor() time.Duration {
	if r.Settings.Public {
		return publicAbsence
	}
	return privateAbsence
}

// unlockIfEmpty opens a room that everyone has left.
func (r *Room) unlockIfEmpty() {
	if r.bots() == len(r.Members) {
		r.Settings.Locked = false
	}
}

// unlockIfDeserted opens a room to a newcomer if all of its people have been offline for
// long. Until one comes, it keeps their seats.
func (r *Room) unlockIfDeserted(now time.Time) {
	recent := func(m Member) bool { return m.onlineWithin(r.keepsSeatFor(), now) }
	if !r.Traits().Solo && !slices.ContainsFunc(r.Members, recent) {
		r.Settings.Locked = false
	}
}

// dropAbsent forgets those who are long gone. A racer is kept until the race
// ends, and a locked room keeps everyone, since they could not come back.
func (r *Room) dropAbsent(now time.Time) {
	if r.Settings.Locked {
		return
	}
	r.remove(func(m Member) bool {
		switch {
		case m.Bot != "" || m.present(now) || r.inRace(m.ID):
			return false
		case !m.WantsSeat:
			return true
		default:
			return !m.onlineWithin(r.keepsSeatFor(), now)
		}
	})
}
