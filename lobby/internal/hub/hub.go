package hub

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/lobby/internal/roomstore"
)

const (
	// roomPoll is how often a room is read without a notice. It catches lost
	// notices, and changes that time brings, such as a new host.
	roomPoll = 2 * time.Second
	// pollsWhenAllLocal is how many polls make one reading of a room whose people are all on this node.
	pollsWhenAllLocal = 3
	// pollsPerCatchUp is how many polls make one reading of the chat and of the people's
	// accounts, in case the notice of a line, a ban, a deletion or a rename was lost.
	pollsPerCatchUp = 3
	retryDelay      = 250 * time.Millisecond
	storeTimeout    = 3 * time.Second
	requestTimeout  = 2 * storeTimeout // which includes the wait for the hub
)

var errCrashed = refusal.New(refusal.Internal, "Something went wrong in this room; reconnect to carry on.")

// signal wakes the hub. Any number raised before it wakes count as one.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}

// hub is one room on one node. Below the channels, its fields belong to run.
type hub struct {
	Config
	registry *Registry
	code     string
	users    int                        // guarded by registry.mu
	shared   atomic.Pointer[rooms.Room] // room, for other goroutines to read

	jobs          chan func()
	arrivals      chan *arrival
	departures    chan *Client
	reactions     chan roomstore.Reaction
	roomStale     signal
	chatStale     signal
	raceStale     signal
	accountsStale signal
	removals      chan string   // ids of players who have been taken down; "" for any
	crashed       chan struct{} // closed if the goroutine has panicked

	clients      map[string]*Client // by connection
	room         *rooms.Room        // nil until first read
	race         *race
	chat         []roomstore.ChatLine
	refreshTimer *time.Timer // for the next start of a countdown, a race or a late starter
	roomBroadcast

	takedownsChecked bool // before the first snapshot; a notice may have had the room read sooner

	polls         int
	departed      int              // users who have left and are yet to be released
	unreported    bool             // someone has left since the room was last saved
	departuresDue <-chan time.Time // nil unless a member's departure is waiting to be saved
}

func newHub(reg *Registry, code string) *hub {
	return &hub{
		Config:        reg.config,
		registry:      reg,
		code:          code,
		jobs:          make(chan func()),
		arrivals:      make(chan *arrival),
		departures:    make(chan *Client),
		reactions:     make(chan roomstore.Reaction, 16),
		roomStale:     newSignal(),
		chatStale:     newSignal(),
		accountsStale: newSignal(),
		removals:      make(chan string, 4),
		raceStale:     newSignal(),
		crashed:       make(chan struct{}),
		clients:       map[string]*Client{},
		refreshTimer:  time.NewTimer(roomPoll),
	}
}

// run is the hub's goroutine. A panic costs this room's clients a reconnection, and nobody else anything.
func (h *hub) run() {
	if err := telemetry.Recover(h.serve); err != nil {
		h.Telemetry.Failure("a room crashed; its clients will reconnect", err, "room", h.code)
		h.abandon()
	}
}

// serve handles one event at a time, until the last client has left or the node closes.
func (h *hub) serve() error {
	defer h.Rooms.Subscribe(h.code, h.onNotice)()
	defer h.refreshTimer.Stop()
	defer func() { h.race.close() }()
	poll := time.NewTicker(roomPoll)
	defer poll.Stop()
	for !h.done() {
		select {
		case job := <-h.jobs:
			job()
		case a := <-h.arrivals:
			h.welcome(a)
		case c := <-h.departures:
			h.leave(c)
		case <-h.departuresDue:
			h.reportDepartures()
		case <-h.roomStale:
			h.runUnattended(h.refresh)
		case <-h.refreshTimer.C:
			h.runUnattended(h.refresh)
		case <-poll.C:
			h.runUnattended(h.poll)
		case <-h.chatStale:
			h.runUnattended(h.readChat)
		case r := <-h.reactions:
			h.broadcastReaction(r)
		case id := <-h.removals:
			if id == "" || slices.Contains(h.people(h.chat), id) {
				h.accountsStale.raise()
			}
		case <-h.accountsStale:
			h.runUnattended(h.checkAccounts)
		case <-h.raceStale:
			h.checkRace()
		case <-h.roomDue:
			h.broadcastRoom()
		case <-h.registry.closing:
			return nil
		}
	}
	return nil
}

// abandon gives up a hub whose state a panic has put in doubt. All that matters is in
// the store, so its clients lose nothing by reconnecting to a new one.
func (h *hub) abandon() {
	// Those who never come back must not stay online. The panic may recur here.
	err := telemetry.Recover(func() error {
		ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
		defer cancel()
		_, err := h.Rooms.Update(ctx, h.code, func(room *rooms.Room, now time.Time) error {
			room.ReportConnections(h.Leases.Node(), func(string) bool { return false }, 0, now)
			return nil
		})
		return err
	})
	h.Telemetry.Failure("cannot take a crashed room's clients offline", err, "room", h.code)

	h.registry.remove(h)
	close(h.crashed)
	for _, c := range h.clients {
		c.out.Close(wire.CloseFault)
	}
}

// do runs job on the hub's goroutine and returns its error.
func (h *hub) do(ctx context.Context, job func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	done := make(chan error, 1)
	return ask(ctx, h, h.jobs, func() { done <- job(ctx) }, done)
}

// ask hands a request to the hub's goroutine through one of its queues, and waits for the answer on done.
func ask[T any](ctx context.Context, h *hub, queue chan<- T, request T, done <-chan error) error {
	select {
	case queue <- request:
	case <-h.crashed:
		return errCrashed
	case <-ctx.Done():
		return fmt.Errorf("wait for room %s: %w", h.code, ctx.Err())
	}
	select {
	case err := <-done:
		return err
	case <-h.crashed:
		return errCrashed
	}
}

// runUnattended runs a job that no client waits for. A refresh soon after makes up for a failure.
func (h *hub) runUnattended(job func(context.Context) error) {
	ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
	defer cancel()
	switch err := job(ctx); {
	case errors.Is(err, roomstore.ErrNoRoom):
		for _, c := range h.clients {
			c.disconnect(err)
		}
	case err != nil:
		h.Telemetry.Failure("cannot refresh a room", err, "room", h.code)
		h.refreshTimer.Reset(retryDelay)
	}
}

func (h *hub) onNotice(n roomstore.Notice) {
	if n.Room && n.By != h.Leases.Node() {
		h.roomStale.raise()
	}
	if n.Chat {
		h.chatStale.raise()
	}
	if n.Reaction != nil {
		select {
		case h.reactions <- *n.Reaction:
		default: // reactions are dropped if they come faster than the hub sends them
		}
	}
}
