package hub

import (
	"context"
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
)

// departureDelay is how long a departure waits to be saved, so that those of a cut share a write.
const departureDelay = 20 * time.Millisecond

// arrival is a client who waits to join.
type arrival struct {
	ctx    context.Context
	client *Client
	done   chan error
}

// welcome joins a client to the room. Members who are waiting to come back, as
// all of them are after a cut, share one write and one broadcast.
func (h *hub) welcome(next *arrival) {
	room := h.room
	if room == nil && next.client.visitor.Resume {
		// This says who the members are, and the rest arrive meanwhile. If it fails, join says why.
		room, _ = h.Rooms.Get(next.ctx, h.code)
	}
	var returning []*arrival
	for ; next != nil && next.client.visitor.IsReturning(room); next = h.nextArrival() {
		returning = append(returning, next)
	}
	if len(returning) > 0 {
		h.joinTogether(returning)
	}
	if next != nil {
		next.done <- h.join(next.ctx, next.client)
	}
}

// nextArrival returns nil if nobody is waiting.
func (h *hub) nextArrival() *arrival {
	select {
	case a := <-h.arrivals:
		return a
	default:
		return nil
	}
}

// joinTogether answers each arrival. If any is refused, they join one by one.
func (h *hub) joinTogether(arrivals []*arrival) {
	clients := wire.Each(arrivals, func(a *arrival) *Client { return a.client })
	err := h.join(arrivals[len(arrivals)-1].ctx, clients...)
	if len(arrivals) == 1 || refusal.CodeOf(err) == "" {
		for _, a := range arrivals {
			a.done <- err
		}
		return
	}
	for _, a := range arrivals {
		a.done <- h.join(a.ctx, a.client)
	}
}

// join makes each client a member's connection to the room, or adds it to the audience.
func (h *hub) join(ctx context.Context, clients ...*Client) error {
	if err := h.Leases.Renew(ctx); err != nil {
		return err
	}
	for _, c := range clients {
		if h.tooManyWatchers(c.visitor) {
			return refusal.New(refusal.RoomFull, "This room has reached its limit of %d watchers.", h.MaxWatchers)
		}
		h.clients[c.id] = c
	}
	if !h.takedownsChecked || slices.ContainsFunc(clients, (*Client).hasPlayer) {
		if err := h.saveArrivals(ctx, clients); err != nil {
			for _, c := range clients {
				delete(h.clients, c.id) // or the next write would count it in the audience
			}
			return err
		}
	}
	h.sendSnapshots(clients)
	return nil
}

// saveArrivals puts clients in the room's record, and brings the hub up to date for their snapshots.
func (h *hub) saveArrivals(ctx context.Context, clients []*Client) error {
	room, err := h.save(ctx, func(room *rooms.Room, now time.Time) error {
		for _, c := range clients {
			if err := c.arrive(room, now); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		err = h.adopt(ctx, room)
	}
	if err == nil && !h.takedownsChecked {
		err = h.checkTakedowns(ctx)
		h.takedownsChecked = err == nil
	}
	isRacing := func(c *Client) bool { return c.member && h.race.underWayFor(c.visitor.Player.ID) }
	if err == nil && slices.ContainsFunc(clients, isRacing) {
		err = h.race.live.CatchUp(ctx) // they may have moved on another node a moment ago
	}
	return err
}

func (c *Client) hasPlayer() bool { return c.visitor.Player.ID != "" }

// arrive makes the client its player's connection to room, if the room's rules allow.
func (c *Client) arrive(room *rooms.Room, now time.Time) (err error) {
	if !c.hasPlayer() {
		return nil
	}
	v := c.visitor
	c.connection = rooms.Connection{Node: c.hub.Leases.Node(), ID: c.id, Tab: v.Tab, Since: now}
	c.member, err = room.Join(rooms.Arrival{ID: v.Player.ID, Name: v.Player.Name, Connection: c.connection, Watch: v.Watch, Resume: v.Resume, Away: v.Away})
	return err
}

// tooManyWatchers reports whether v would have to watch, and the room has all the watchers it may.
func (h *hub) tooManyWatchers(v Visitor) bool {
	if h.room == nil || len(h.clients) < h.MaxWatchers {
		return false
	}
	if v.Player.ID != "" && v.Player.ID == h.room.OwnerID && !v.Watch {
		return false
	}
	if v.Player.ID != "" && !v.Watch && (h.room.Member(v.Player.ID) != nil || h.room.HasFreeSeat(h.Store.Now())) {
		return false
	}
	// A socket that has been closed stays among the clients until its goroutine leaves.
	watchers := 0
	for _, c := range h.clients {
		if !c.out.Closed() {
			watchers++
		}
	}
	for _, m := range h.room.Members {
		if c := h.clients[m.Connection.ID]; m.Seated && c != nil && !c.out.Closed() {
			watchers--
		}
	}
	return watchers >= h.MaxWatchers
}

func (h *hub) leave(c *Client) {
	delete(h.clients, c.id)
	c.unwatch()
	h.departed++
	h.unreported = true
	if len(h.clients) == 0 {
		h.runUnattended(h.refresh)
	} else if c.member && h.departuresDue == nil {
		h.departuresDue = time.After(departureDelay)
	}
}

func (h *hub) reportDepartures() {
	h.departuresDue = nil
	if h.unreported {
		h.runUnattended(h.refresh)
	}
}

// done releases the hub for those who have departed, and reports whether nobody
// uses it any more. The last to leave keep it alive until the room is saved, so that
// they are not left online, and so that this hub cannot write after the next one has.
func (h *hub) done() bool {
	if h.departed == 0 || h.unreported && len(h.clients) == 0 {
		return false
	}
	departed := h.departed
	h.departed = 0
	return h.registry.release(h, departed)
}

// checkConnection closes the socket of a client whom the room no longer has.
func (h *hub) checkConnection(ctx context.Context, c *Client, room *rooms.Room) {
	id := c.visitor.Player.ID
	switch m := room.Member(id); {
	case slices.Contains(room.Kicked, id):
		c.disconnect(rooms.ErrKicked)
	case !c.member || m != nil && m.Connection.ID == c.id, c.out.Closed():
	case m == nil || m.Connection.Since.Before(c.connection.Since):
		// Unless another node has removed them for a ban, the room forgot them during an outage.
		// If this check fails, their next attempt to join is checked anyway.
		_, _ = h.closeRemoved(ctx, []string{id})
		c.out.Close(wire.CloseStoreAway)
	case c.connection.Tab != "" && m.Connection.Tab == c.connection.Tab:
		c.out.Close(wire.CloseReplaced)
	default:
		c.disconnect(rooms.ErrMoved)
	}
}
