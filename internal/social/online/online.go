// Package online knows which players have a socket open on any node.
//
// Nothing is stored. Each node keeps the whole roster in memory, and tells the others
// of its own players by notices: what has changed, or only that it is still alive. The
// notices are numbered, so a node that has missed one asks for that node's full list.
// A node that falls silent is forgotten, along with its players.
package online

import (
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/telemetry"
)

// linger is how long a player stays online after a socket closes, so that a reload does not show.
const linger = 2 * time.Second

// Roster is one node's view of who is online. Its methods never wait for the store.
type Roster struct {
	topics    store.Topics
	telemetry *telemetry.Telemetry
	node      string
	wake      chan struct{} // holds a signal when there is something to publish

	mu        sync.Mutex
	sockets   map[string]int  // on this node, by player
	unsent    map[string]bool // players who have come (true) or gone since the last notice
	nodesOf   map[string]int  // how many nodes, this one included, have each player
	listeners map[*func()]struct{}
}

// NewRoster returns an empty roster. The caller runs [Roster.Run].
func NewRoster(topics store.Topics, t *telemetry.Telemetry) *Roster {
	return &Roster{
		topics:    topics,
		telemetry: t,
		node:      uuid.NewString(),
		wake:      make(chan struct{}, 1),
		sockets:   map[string]int{},
		unsent:    map[string]bool{},
		nodesOf:   map[string]int{},
		listeners: map[*func()]struct{}{},
	}
}

// Count returns how many players are online.
func (r *Roster) Count() int {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.nodesOf)
}

// Has reports whether a player is online. Only their friends may be told.
func (r *Roster) Has(playerID string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.nodesOf[playerID] > 0
}

// OnChange calls changed when anyone comes or goes, until cancel is called. changed
// must not block or use the Roster.
func (r *Roster) OnChange(changed func()) (cancel func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.listeners[&changed] = struct{}{}
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.listeners, &changed)
	}
}

// Enter counts a player as online until shortly after leave is called.
func (r *Roster) Enter(playerID string) (leave func()) {
	r.countSocket(playerID, +1)
	return func() { time.AfterFunc(linger, func() { r.countSocket(playerID, -1) }) }
}

func (r *Roster) countSocket(playerID string, delta int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if crossed := add(r.sockets, playerID, delta); !crossed {
		return
	}
	r.unsent[playerID] = delta > 0
	r.countNode(playerID, delta)
	r.speakSoon()
}

func (r *Roster) speakSoon() {
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// countNode notes that a node has gained or lost a player. The caller holds the lock.
func (r *Roster) countNode(playerID string, delta int) {
	if crossed := add(r.nodesOf, playerID, delta); !crossed {
		return
	}
	for changed := range r.listeners {
		(*changed)()
	}
}

// add changes a count by one, and reports whether it has come from zero or gone to it.
func add(counts map[string]int, id string, delta int) (crossed bool) {
	before := counts[id]
	if before+delta == 0 {
		delete(counts, id)
		return true
	}
	counts[id] += delta
	return before == 0
}
