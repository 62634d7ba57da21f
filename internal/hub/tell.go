package hub

import (
	"bytes"
	"sync"
	"time"

	"github.com/impatience-race/impatience/internal/lobby"
	"github.com/impatience-race/impatience/internal/match"
	"github.com/impatience-race/impatience/internal/outbox"
	"github.com/impatience-race/impatience/internal/wire"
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

// send gives a client news that the whole room gets. A crowd of watchers has a
// queue of its own, so that no racer's news waits behind it.
func (h *hub) send(c *Client, frames ...[]byte) {
	if len(h.clients) > outbox.Crowd && !c.racing {
		h.Crowds.Send(c.out, frames...)
	} else {
		h.hubs.news.Send(c.out, frames...)
	}
}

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
	c.out.Send(wire.RoomMessage(room, now))
	if r := h.race; r != nil {
		c.enter(r.live)
		if r.started() {
			h.briefing(r.live.View().Race)(c)
		}
	}
	if len(h.chat) > 0 {
		c.out.Send(wire.Chat(h.chat))
	}
	c.welcomed = true
}

// briefing returns a function that tells a client the whole state of a race that
// has started.
func (h *hub) briefing(state *match.Race) func(*Client) {
	r := h.race
	progress := wire.Progress(&r.spec, state, r.spec.Racers, r.result != nil)
	boards := sync.OnceValue(func() []byte { return wire.Boards(r.spec.ID, state, r.spec.Racers) })
	return func(c *Client) {
		if r.result != nil {
			h.send(c, progress, r.result)
			return
		}
		c.sendBoard()
		if c.seesCards = state.ShowsCardsTo(c.visitor.Player.ID); c.seesCards {
			h.send(c, progress, boards())
		} else {
			h.send(c, progress)
		}
	}
}

// briefAll tells every client the whole state of the race.
func (h *hub) briefAll() {
	r := h.race
	r.told = r.live.View()
	r.shown = r.told.Race
	brief := h.briefing(r.told.Race)
	for _, c := range h.clients {
		if c.welcomed {
			brief(c)
		}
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
