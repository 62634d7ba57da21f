// Package hub joins a node's sockets to the rooms they are in.
//
// Each room with someone connected here has a hub: one goroutine that holds this
// node's view of the room, applies its members' requests one at a time, and tells
// every client what changed. Moves bypass it, going straight to the
// referee, so that racers never wait for one another.
//
// # Locks
//
// A hub's own state needs none. Around it, locks are taken in these orders only:
//
//	Client → referee.Live → track.Track → outbox.Pacer
//	Client → outbox.Outbox → track.Track → outbox.Pacer
//
// Live calls Track.Update under its lock to keep changes in order, and Outbox calls
// Viewer.Gather under its own to fill the write that is under way. Outbox also calls its
// Peer under its lock, and that never blocks. The Registry's lock is never held with another.
package hub

import (
	"context"
	"sync"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/lobby/internal/choices"
	"github.com/impatience-race/impatience/lobby/internal/presence"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/lobby/internal/roomstore"
	"github.com/impatience-race/impatience/match/referee"
)

// Config is what hubs work with.
type Config struct {
	Store       store.Store
	Leases      *presence.Leases
	Players     *player.Service
	Rooms       *roomstore.Store
	Referee     *referee.Referee
	Choices     choices.Resolver
	CrowdPacer  *outbox.Pacer
	Telemetry   *telemetry.Telemetry
	MaxWatchers int // in one room

	// AdmitSoloRace may refuse another race in a room for one, for what its player has elsewhere.
	AdmitSoloRace func(context.Context, *rooms.Room) error
	// EnterCup enters a player who is about to take a seat in a cup's room, or refuses.
	EnterCup func(ctx context.Context, cupID string, p player.Player) error
}

// Registry is all of a node's hubs.
type Registry struct {
	config  Config
	pacer   *outbox.Pacer
	closing chan struct{}
	running sync.WaitGroup

	mu   sync.Mutex // taken alone
	hubs map[string]*hub
}

// NewRegistry returns a node's registry, with no hubs yet.
func NewRegistry(c Config) *Registry {
	return &Registry{
		config:  c,
		pacer:   outbox.NewPacer(),
		closing: make(chan struct{}),
		hubs:    map[string]*hub{},
	}
}

// Visitor is whoever has opened a socket to a room.
type Visitor struct {
	Player player.Player // zero for someone with no token
	Tab    string
	Watch  bool
	Resume bool
	Away   bool // they are on another page, and are not to be dealt cards
	Screen bool // a big screen, which is not to learn the way in
	// Blocks, which may be nil, reports whose chat and reactions they are not to be sent. It must not wait.
	Blocks func(playerID string) bool
}

// IsReturning reports whether v is a member of room, which may be nil, whose socket is reconnecting by itself.
func (v Visitor) IsReturning(room *rooms.Room) bool {
	return room != nil && v.Resume && !v.Watch && room.Member(v.Player.ID) != nil
}

// Join brings a visitor into a room and starts sending them its messages through
// out. The caller must Leave the client it returns.
func (reg *Registry) Join(ctx context.Context, code string, v Visitor, out *outbox.Outbox) (*Client, error) {
	c := &Client{hub: reg.acquire(code), visitor: v, id: uuid.NewString(), out: out}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	a := &arrival{ctx, c, make(chan error, 1)}
	if err := ask(ctx, c.hub, c.hub.arrivals, a, a.done); err != nil {
		c.Leave()
		return nil, err
	}
	return c, nil
}

// Len returns how many rooms have a hub.
func (reg *Registry) Len() int {
	reg.mu.Lock()
	defer reg.mu.Unlock()
	return len(reg.hubs)
}

// Close stops the hubs. Every client must have left.
func (reg *Registry) Close() {
	close(reg.closing)
	reg.running.Wait()
	reg.pacer.Stop()
}

func (reg *Registry) acquire(code string) *hub {
	reg.mu.Lock()
	defer reg.mu.Unlock()
	h := reg.hubs[code]
	if h == nil {
		h = newHub(reg, code)
		reg.hubs[code] = h
		reg.running.Go(h.run)
	}
	h.users++
	return h
}

// release gives up n uses of h. It reports whether they were the last, in which
// case the next visitor gets a new hub.
func (reg *Registry) release(h *hub, n int) bool {
	reg.mu.Lock()
	defer reg.mu.Unlock()
	h.users -= n
	if h.users == 0 {
		delete(reg.hubs, h.code)
	}
	return h.users == 0
}

// remove forgets h, so that the next visitor gets a new hub.
func (reg *Registry) remove(h *hub) {
	reg.mu.Lock()
	defer reg.mu.Unlock()
	delete(reg.hubs, h.code)
}
