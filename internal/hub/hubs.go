// Package hub joins a node's sockets to the rooms they are in.
//
// Each room with someone connected here has a hub: one goroutine that holds this
// node's view of the room, applies its members' requests one at a time, and tells
// every client what changed. Moves bypass it, going straight to the
// referee, so that racers never wait for one another.
package hub

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/google/uuid"
	"golang.org/x/time/rate"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/presence"
	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/internal/rooms"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/match/referee"
)

// Services is what hubs work with.
type Services struct {
	Store   store.Store
	Leases  *presence.Leases
	Players *player.Service
	Rooms   *rooms.Service
	Referee *referee.Referee
	Crowds  *outbox.Pacer
	Metrics *telemetry.Metrics
	Log     *slog.Logger
}

// Hubs is all of a node's hubs.
type Hubs struct {
	services    Services
	maxWatchers int
	news        *outbox.Pacer
	closing     chan struct{}
	running     sync.WaitGroup
	// complain paces the logging of failed moves, which in an outage is all of them.
	complain rate.Sometimes

	mu   sync.Mutex
	hubs map[string]*hub
}

// New returns a node's hubs, each of which admits up to maxWatchers.
func New(s Services, maxWatchers int) *Hubs {
	return &Hubs{
		services:    s,
		maxWatchers: maxWatchers,
		news:        outbox.NewPacer(),
		closing:     make(chan struct{}),
		complain:    rate.Sometimes{Interval: 10 * time.Second},
		hubs:        map[string]*hub{},
	}
}

// Visitor is whoever has opened a socket to a room.
type Visitor struct {
	Player player.Player // zero for someone with no token
	Tab    string
	Watch  bool
	Resume bool
}

// Join brings a visitor into a room and starts sending them its news through
// out. The caller must Leave the client it returns.
func (hs *Hubs) Join(ctx context.Context, code string, v Visitor, out *outbox.Outbox) (*Client, error) {
	c := &Client{hub: hs.acquire(code), visitor: v, conn: uuid.NewString(), out: out}
	if err := c.hub.do(ctx, func(ctx context.Context) error { return c.hub.admit(ctx, c) }); err != nil {
		c.Leave()
		return nil, err
	}
	return c, nil
}

// Close stops the hubs. Every client must have left.
func (hs *Hubs) Close() {
	close(hs.closing)
	hs.running.Wait()
	hs.news.Stop()
}

func (hs *Hubs) acquire(code string) *hub {
	hs.mu.Lock()
	defer hs.mu.Unlock()
	h := hs.hubs[code]
	if h == nil {
		h = newHub(hs, code)
		hs.hubs[code] = h
		hs.running.Go(h.run)
	}
	h.users++
	return h
}

// release gives up n uses of h. It reports whether they were the last, in which
// case the next visitor gets a new hub.
func (hs *Hubs) release(h *hub, n int) bool {
	hs.mu.Lock()
	defer hs.mu.Unlock()
	h.users -= n
	if h.users == 0 {
		delete(hs.hubs, h.code)
	}
	return h.users == 0
}
