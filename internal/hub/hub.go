package hub

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/lobby"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/rooms"
	"github.com/impatience-race/impatience/internal/store"
)

const (
	// roomPoll is how often a room is read unprompted. It catches lost notices
	// and what falls due with time, such as a new host.
	roomPoll = 2 * time.Second
	// restfulPolls is how many polls make one reading of a self-contained room.
	restfulPolls = 3
	retryDelay   = 250 * time.Millisecond
	storeTimeout = 3 * time.Second
)

// signal is a prompt that many may give and one takes. Prompts do not queue.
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
	Services
	hubs  *Hubs
	code  string
	users int // guarded by hubs.mu

	jobs       chan func()
	departures chan *Client
	reactions  chan rooms.Reaction
	roomStale  signal
	chatStale  signal
	raceStale  signal

	clients map[string]*Client // by connection
	room    *lobby.Room        // nil until first read
	race    *race
	chat    []rooms.ChatLine
	alarm   *time.Timer // for the next start of a countdown or a race
	telling

	polls      int
	departed   int  // users who have left and are yet to be released
	unreported bool // someone has left since the room was last saved
}

func newHub(hs *Hubs, code string) *hub {
	return &hub{
		Services:   hs.services,
		hubs:       hs,
		code:       code,
		jobs:       make(chan func()),
		departures: make(chan *Client),
		reactions:  make(chan rooms.Reaction, 16),
		roomStale:  newSignal(),
		chatStale:  newSignal(),
		raceStale:  newSignal(),
		clients:    map[string]*Client{},
		alarm:      time.NewTimer(roomPoll),
	}
}

func (h *hub) run() {
	defer h.Rooms.Subscribe(h.code, h.onNotice)()
	defer h.alarm.Stop()
	defer func() { h.race.drop() }()
	poll := time.NewTicker(roomPoll)
	defer poll.Stop()
	for {
		select {
		case job := <-h.jobs:
			job()
		case c := <-h.departures:
			h.depart(c)
		case <-h.roomStale:
			h.inBackground(h.refresh)
		case <-h.alarm.C:
			h.inBackground(h.refresh)
		case <-poll.C:
			h.inBackground(h.renew)
		case <-h.chatStale:
			h.inBackground(h.readChat)
		case r := <-h.reactions:
			h.broadcast(wire.Reaction(r))
		case <-h.raceStale:
			h.checkRace()
		case <-h.roomDue:
			h.tellRoom()
		case <-h.hubs.closing:
			return
		}
		if h.done() {
			return
		}
	}
}

// done releases the hub for those who have departed, and reports whether nobody
// uses it any more. The last to go hold it until the room knows, so that they
// are not left online and this hub's last word cannot follow a successor's first.
func (h *hub) done() bool {
	if h.departed == 0 || h.unreported && len(h.clients) == 0 {
		return false
	}
	departed := h.departed
	h.departed = 0
	return h.hubs.release(h, departed)
}

func (h *hub) onNotice(n rooms.Notice) {
	if n.Room && n.By != h.Leases.Node() {
		h.roomStale.raise()
	}
	if n.Chat {
		h.chatStale.raise()
	}
	if n.Reaction != nil {
		select {
		case h.reactions <- *n.Reaction:
		default: // a storm of reactions loses some
		}
	}
}

// do runs job on the hub's goroutine and returns its error.
func (h *hub) do(ctx context.Context, job func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, 2*storeTimeout)
	defer cancel()
	done := make(chan error, 1)
	select {
	case h.jobs <- func() { done <- job(ctx) }:
		return <-done
	case <-ctx.Done():
		return ctx.Err()
	}
}

// inBackground runs a job that nobody waits for. The next poll makes up for a failure.
func (h *hub) inBackground(job func(context.Context) error) {
	ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
	defer cancel()
	switch err := job(ctx); {
	case errors.Is(err, rooms.ErrNoRoom):
		for _, c := range h.clients {
			c.expel(err)
		}
	case err != nil:
		h.Metrics.StoreErrors.Inc()
		h.Log.Debug("cannot read a room", "room", h.code, "error", err)
		h.alarm.Reset(retryDelay)
	}
}

// admit links a member's connection to the room, or adds it to the audience.
func (h *hub) admit(ctx context.Context, c *Client) error {
	if err := h.Leases.Renew(ctx); err != nil {
		return err
	}
	v := c.visitor
	if h.crowded(v) {
		return refusal.New(refusal.RoomFull, "This room has reached its limit of %d watchers.", h.hubs.maxWatchers)
	}
	if h.room == nil {
		if err := h.readChat(ctx); err != nil {
			return err
		}
	}
	h.clients[c.conn] = c
	if v.Player.ID == "" && h.room != nil {
		h.welcome(c)
		return nil
	}
	room, err := h.save(ctx, func(room *lobby.Room, now time.Time) (err error) {
		if v.Player.ID != "" {
			c.link = lobby.Link{Node: h.Leases.Node(), Conn: c.conn, Tab: v.Tab, Since: now}
			c.member, err = room.Join(lobby.Arrival{ID: v.Player.ID, Name: v.Player.Name, Link: c.link, Watch: v.Watch, Resume: v.Resume})
		}
		return err
	})
	if err == nil {
		err = h.adopt(ctx, room)
	}
	if err == nil && c.member && h.race.underWayFor(v.Player.ID) {
		err = h.race.live.CatchUp(ctx) // they may have moved on another node a moment ago
	}
	if err != nil {
		return err
	}
	h.welcome(c)
	return nil
}

// crowded reports whether v could only be one watcher too many.
func (h *hub) crowded(v Visitor) bool {
	if h.room == nil || len(h.clients) < h.hubs.maxWatchers {
		return false
	}
	if v.Player.ID != "" && !v.Watch && (h.room.Member(v.Player.ID) != nil || h.room.Open(h.Store.Now())) {
		return false
	}
	watchers := len(h.clients)
	for _, m := range h.room.Members {
		if m.Seated && h.clients[m.Link.Conn] != nil {
			watchers--
		}
	}
	return watchers >= h.hubs.maxWatchers
}

func (h *hub) depart(c *Client) {
	delete(h.clients, c.conn)
	c.unwatch()
	h.departed++
	h.unreported = true
	if len(h.clients) == 0 {
		h.inBackground(h.refresh)
	} else if c.member {
		h.roomStale.raise()
	}
}

// renew keeps this node's lease and the room's listing alive, and reads the room.
func (h *hub) renew(ctx context.Context) error {
	if err := h.Leases.Renew(ctx); err != nil {
		return err
	}
	if h.polls++; h.selfContained() && h.polls%restfulPolls != 0 {
		return nil
	}
	if err := h.refresh(ctx); err != nil || !h.room.Settings.Public {
		return err
	}
	return h.Rooms.Relist(ctx, h.room)
}

// selfContained reports a private race whose people, and nobody else, are all on
// this node. Nothing in its room falls due, and others have little to tell it.
func (h *hub) selfContained() bool {
	if h.room == nil || h.room.Settings.Public || h.unreported || !h.race.started() || h.race.live.Result() != nil {
		return false
	}
	people := 0
	for _, m := range h.room.Members {
		switch {
		case m.Bot != "":
		case h.clients[m.Link.Conn] == nil:
			return false
		default:
			people++
		}
	}
	return people == len(h.clients)
}

func (h *hub) refresh(ctx context.Context) error {
	return h.update(ctx, func(*lobby.Room, time.Time) error { return nil })
}

// update changes the room and tells the clients.
func (h *hub) update(ctx context.Context, change rooms.Change) error {
	room, err := h.save(ctx, change)
	if err != nil {
		return err
	}
	return h.adopt(ctx, room)
}

// save changes the room. Every change carries all that this node knows better
// than the record does, so a write that was lost is made good by the next.
func (h *hub) save(ctx context.Context, change rooms.Change) (*lobby.Room, error) {
	room, err := h.Rooms.UpdateBy(ctx, h.Leases.Node(), h.code, func(room *lobby.Room, now time.Time) error {
		room.Restore(h.room)
		if err := change(room, now); err != nil {
			return err
		}
		audience := 0
		for _, c := range h.clients {
			if !c.member {
				audience++
			}
		}
		room.Report(h.Leases.Node(), func(conn string) bool { return h.clients[conn] != nil }, audience, now)
		h.race.report(room)
		return nil
	})
	if err == nil || errors.Is(err, rooms.ErrNoRoom) || errors.Is(err, store.ErrNewerFormat) {
		h.unreported = false
	}
	return room, err
}

// adopt makes room the hub's view, and acts on what is new in it.
func (h *hub) adopt(ctx context.Context, room *lobby.Room) error {
	for _, c := range h.clients {
		checkLink(c, room)
	}
	if err := h.followRace(ctx, room); err != nil {
		h.alarm.Reset(retryDelay) // a hub hears no notice of its own change
		return err
	}
	h.room = room
	now := h.Store.Now()
	if at, ok := room.NextStart(now); ok {
		h.alarm.Reset(max(at.Sub(now), time.Millisecond))
	} else if room.Phase(now) == lobby.Countdown {
		h.alarm.Reset(max(room.Race.Spec.StartsAt.Sub(now), time.Millisecond))
	}
	h.roomChanged(now)
	return nil
}

// checkLink closes the socket of a client whom the room no longer has.
func checkLink(c *Client, room *lobby.Room) {
	id := c.visitor.Player.ID
	switch m := room.Member(id); {
	case slices.Contains(room.Kicked, id):
		c.expel(lobby.ErrKicked)
	case !c.member || m != nil && m.Link.Conn == c.conn:
	case m == nil || m.Link.Since.Before(c.link.Since):
		c.out.Close(wire.CloseStoreAway) // the room forgot them during an outage; they join afresh
	case c.link.Tab != "" && m.Link.Tab == c.link.Tab:
		c.out.Close(wire.CloseTooSlow) // the same tab has reconnected
	default:
		c.expel(lobby.ErrMoved)
	}
}

func (h *hub) readChat(ctx context.Context) error {
	lines, err := h.Rooms.Chat(ctx, h.code)
	if err != nil {
		return err
	}
	fresh := lines
	if n := len(h.chat); n > 0 {
		fresh = slices.DeleteFunc(slices.Clone(lines), func(l rooms.ChatLine) bool { return l.ID <= h.chat[n-1].ID })
	}
	h.chat = lines
	if len(fresh) > 0 {
		h.broadcast(wire.Chat(fresh))
	}
	return nil
}
