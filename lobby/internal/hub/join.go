package hub

import (
	"context"
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
)

// join makes a client a member's connection to the room, or adds it to the audience.
func (h *hub) join(ctx context.Context, c *Client) error {
	if err := h.Leases.Renew(ctx); err != nil {
		return err
	}
	v := c.visitor
	if h.tooManyWatchers(v) {
		return refusal.New(refusal.RoomFull, "This room has reached its limit of %d watchers.", h.MaxWatchers)
	}
	first := h.room == nil
	h.clients[c.id] = c
	if v.Player.ID == "" && h.room != nil {
		h.sendSnapshot(c)
		return nil
	}
	room, err := h.save(ctx, func(room *rooms.Room, now time.Time) (err error) {
		if v.Player.ID != "" {
			c.connection = rooms.Connection{Node: h.Leases.Node(), ID: c.id, Tab: v.Tab, Since: now}
			c.member, err = room.Join(rooms.Arrival{ID: v.Player.ID, Name: v.Player.Name, Connection: c.connection, Watch: v.Watch, Resume: v.Resume, Away: v.Away})
		}
		return err
	})
	if err == nil {
		err = h.adopt(ctx, room)
	}
	if err == nil && first {
		err = h.checkTakedowns(ctx)
	}
	if err == nil && c.member && h.race.underWayFor(v.Player.ID) {
		err = h.race.live.CatchUp(ctx) // they may have moved on another node a moment ago
	}
	if err != nil {
		return err
	}
	h.sendSnapshot(c)
	return nil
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
	} else if c.member {
		h.roomStale.raise()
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
