package hub

import (
	"bytes"
	"sync"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/lobby/internal/view"
)

const (
	// A room's message grows with its members and goes to all of its clients, so
	// a large room pauses between two of them. A small one hardly does.
	roomPausePerMember = 2 * time.Millisecond
	roomPausePerClient = 100 * time.Microsecond
)

// roomBroadcast is the last room message that a hub sent, and when the next may go.
type roomBroadcast struct {
	roomJSON   []byte
	nextRoomAt time.Time        // no room message before this
	roomDue    <-chan time.Time // nil unless one is waiting
}

// pacer returns the queue for a client's broadcasts. A large audience has its own, so
// that no racer's messages wait behind it.
func (h *hub) pacer(c *Client) *outbox.Pacer {
	if len(h.clients) > outbox.Crowd && !c.racing {
		return h.CrowdPacer
	}
	return h.registry.pacer
}

// send sends a client its share of a broadcast.
func (h *hub) send(c *Client, frames ...[]byte) { h.pacer(c).Send(c.out, frames...) }

// broadcastInOrder sends frames to every client that has had its snapshot. They do not overtake an ack.
func (h *hub) broadcastInOrder(frames ...[]byte) {
	for _, c := range h.clients {
		h.sendInOrder(c, frames...)
	}
}

func (h *hub) sendInOrder(c *Client, frames ...[]byte) {
	if c.hasSnapshot && !c.holdForAck(frames) {
		h.send(c, frames...)
	}
}

// sendSnapshots sends newcomers everything there is to know.
func (h *hub) sendSnapshots(clients []*Client) {
	now := h.Store.Now()
	room := wire.Encode(view.Room(h.room, now))
	if !bytes.Equal(room, h.roomJSON) {
		h.roomJSON = nil // clients now differ, so the next message goes out whatever it says
	}
	message := wire.RoomMessage(room, now)
	for _, c := range clients {
		if c.visitor.Screen {
			h.sendSnapshot(c, h.screenRoom(now))
		} else {
			h.sendSnapshot(c, message)
		}
	}
}

func (h *hub) sendSnapshot(c *Client, roomMessage []byte) {
	c.out.Queue(roomMessage)
	if r := h.race; r != nil {
		c.setRace(r.live)
		if r.started() {
			h.queueRaceSnapshot(c)
		}
	}
	if lines := c.unblocked(h.recentChat()); len(lines) > 0 {
		c.out.Queue(h.chatFor(c, lines))
	}
	c.out.Send()
	c.hasSnapshot = true
}

// queueRaceSnapshot makes a client's next write tell the whole state of a race that has started.
func (h *hub) queueRaceSnapshot(c *Client) {
	c.unwatch()
	if r := h.race; r.finalFrames != nil {
		c.out.Queue(r.finalFrames...)
	} else {
		c.queueBoard()
		c.viewer = r.track.Watch(c.visitor.Player.ID, c.out, h.pacer(c))
	}
}

// broadcastRaceSnapshot tells every client the whole state of the race. Racers do not wait their turn.
func (h *hub) broadcastRaceSnapshot() {
	r := h.race
	r.announced, r.refolds = true, r.live.View().Refolds
	for _, c := range h.clients {
		if !c.hasSnapshot {
			continue
		}
		h.queueRaceSnapshot(c)
		if c.racing {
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
	starting := h.room.Phase(now) == rooms.Racing && !h.race.started()
	switch {
	case starting:
		h.race.dealtUntil = now
		h.broadcastRoom()
		h.broadcastRaceSnapshot()
	case !now.Before(h.nextRoomAt):
		h.broadcastRoom()
	case h.roomDue == nil:
		h.roomDue = time.After(h.nextRoomAt.Sub(now))
	}
}

func (h *hub) broadcastRoom() {
	h.roomDue = nil
	now := h.Store.Now()
	room := wire.Encode(view.Room(h.room, now))
	if bytes.Equal(room, h.roomJSON) {
		return
	}
	h.roomJSON = room
	h.nextRoomAt = now.Add(max(
		roomPausePerMember*time.Duration(len(h.room.Members)),
		roomPausePerClient*time.Duration(len(h.clients)),
	))
	frames, screenFrame := [][]byte{wire.RoomMessage(room, now)}, sync.OnceValue(func() []byte { return h.screenRoom(now) })
	for _, c := range h.clients {
		if c.visitor.Screen {
			h.sendInOrder(c, screenFrame())
		} else {
			h.sendInOrder(c, frames...)
		}
	}
}
