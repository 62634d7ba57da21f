package hub

import (
	"bytes"
	"time"

	"github.com/impatience-race/impatience/internal/lobby"
	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/internal/protocol/wire"
)

const (
	// A room's message grows with its members and goes to all of its clients, so
	// a large room pauses between two of them. A small one hardly does.
	roomPausePerMember = 2 * time.Millisecond
	roomPausePerClient = 100 * time.Microsecond
)

// telling is what a hub has told its clients, and what it has yet to.
type telling struct {
	roomJSON  []byte
	roomQuiet time.Time        // no room message before this
	roomDue   <-chan time.Time // nil unless one is waiting
}

// pacer returns the queue for a client's news. A crowd of watchers has its own, so
// that no racer's news waits behind it.
func (h *hub) pacer(c *Client) *outbox.Pacer {
	if len(h.clients) > outbox.Crowd && !c.racing {
		return h.Crowds
	}
	return h.hubs.news
}

// send gives a client news that the whole room gets.
func (h *hub) send(c *Client, frames ...[]byte) { h.pacer(c).Send(c.out, frames...) }

// broadcast sends a frame to every client that has been welcomed.
func (h *hub) broadcast(frame []byte) {
	for _, c := range h.clients {
		if c.welcomed {
			h.send(c, frame)
		}
	}
}

// broadcastInOrder is broadcast for frames that must not overtake an ack.
func (h *hub) broadcastInOrder(frames ...[]byte) {
	for _, c := range h.clients {
		if c.welcomed && !c.holdForAck(frames) {
			h.send(c, frames...)
		}
	}
}

// welcome sends a newcomer everything there is to know.
func (h *hub) welcome(c *Client) {
	now := h.Store.Now()
	room := wire.Encode(wire.NewRoom(h.room, now))
	if !bytes.Equal(room, h.roomJSON) {
		h.roomJSON = nil // clients now differ, so the next message goes out whatever it says
	}
	c.out.Queue(wire.RoomMessage(room, now))
	if r := h.race; r != nil {
		c.enter(r.live)
		if r.started() {
			h.brief(c)
		}
	}
	if len(h.chat) > 0 {
		c.out.Queue(wire.Chat(h.chat))
	}
	c.out.Send()
	c.welcomed = true
}

// brief makes a client's next write tell the whole state of a race that has started.
func (h *hub) brief(c *Client) {
	c.unwatch()
	if r := h.race; r.ending != nil {
		c.out.Queue(r.ending...)
	} else {
		c.queueBoard()
		c.viewer = r.track.Watch(c.visitor.Player.ID, c.out, h.pacer(c))
	}
}

// briefAll tells every client the whole state of the race. Racers do not wait their turn.
func (h *hub) briefAll() {
	r := h.race
	r.briefed, r.refolds = true, r.live.View().Refolds
	for _, c := range h.clients {
		if !c.welcomed {
			continue
		}
		if h.brief(c); c.racing {
			c.out.Send()
		} else {
			h.send(c)
		}
	}
}

func (c *Client) unwatch() {
	if c.viewer != nil {
		c.viewer.Leave()
		c.viewer = nil
	}
}

// roomChanged tells the clients about the room, now or after a pause. The start
// of a race never waits.
func (h *hub) roomChanged(now time.Time) {
	starting := h.room.Phase(now) == lobby.Racing && !h.race.started()
	switch {
	case starting:
		h.tellRoom()
		h.briefAll()
	case !now.Before(h.roomQuiet):
		h.tellRoom()
	case h.roomDue == nil:
		h.roomDue = time.After(h.roomQuiet.Sub(now))
	}
}

func (h *hub) tellRoom() {
	h.roomDue = nil
	now := h.Store.Now()
	room := wire.Encode(wire.NewRoom(h.room, now))
	if bytes.Equal(room, h.roomJSON) {
		return
	}
	h.roomJSON = room
	h.roomQuiet = now.Add(max(
		roomPausePerMember*time.Duration(len(h.room.Members)),
		roomPausePerClient*time.Duration(len(h.clients)),
	))
	h.broadcastInOrder(wire.RoomMessage(room, now))
}
