package hub

import (
	"bytes"
	"slices"
	"sync"
	"time"

	"github.com/impatience-race/impatience/internal/wire"
	"github.com/impatience-race/impatience/lobby"
	"github.com/impatience-race/impatience/match"
)

// Socket writes are most of what a race costs, so news is gathered, encoded
// once, and sent no more often than people can take it in.
const (
	progressGather = 200 * time.Millisecond
	// A room's message grows with its members and goes to all of its clients, so
	// a large room pauses between two of them. A small one hardly does.
	roomPausePerMember = 2 * time.Millisecond
	roomPausePerClient = 100 * time.Microsecond
)

// telling is what a hub has told its clients, and what it has yet to.
type telling struct {
	roomJSON    []byte
	roomQuiet   time.Time        // no room message before this
	roomDue     <-chan time.Time // nil unless one is waiting
	progressDue <-chan time.Time // likewise
}

// broadcast sends a frame to every client that has been welcomed.
func (h *hub) broadcast(frame []byte) {
	for _, c := range h.clients {
		if c.welcomed {
			c.out.Send(frame)
		}
	}
}

// broadcastInOrder is broadcast for frames that must not overtake an ack.
func (h *hub) broadcastInOrder(frames ...[]byte) {
	for _, c := range h.clients {
		if c.welcomed {
			c.sendAfterAck(frames...)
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
			h.tellProgress()
			racers := r.spec.Racers
			r.brief(c, r.progress(racers), func() []byte { return r.boards(racers) })
		}
	}
	if len(h.chat) > 0 {
		c.out.Send(wire.Chat(h.chat))
	}
	c.welcomed = true
}

// brief tells a client the whole state of a race that has started.
func (r *race) brief(c *Client, progress []byte, boards func() []byte) {
	if r.result != nil {
		c.out.Send(progress, r.result)
		return
	}
	c.sendBoard()
	c.out.Send(progress)
	if c.seesCards = r.told.Race.ShowsCardsTo(c.visitor.Player.ID); c.seesCards {
		c.out.Send(boards())
	}
}

// briefAll tells every client the whole state of the race.
func (h *hub) briefAll() {
	r := h.race
	r.told = r.live.View()
	racers := r.spec.Racers
	progress, boards := r.progress(racers), sync.OnceValue(func() []byte { return r.boards(racers) })
	for _, c := range h.clients {
		if c.welcomed {
			r.brief(c, progress, boards)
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

// gatherProgress waits a moment for more moves before telling of one.
func (h *hub) gatherProgress() {
	if h.progressDue == nil {
		h.progressDue = time.After(progressGather)
	}
}

// tellProgress sends what has changed in the race since the clients last heard.
func (h *hub) tellProgress() {
	h.progressDue = nil
	r := h.race
	if !r.started() || r.result != nil {
		return
	}
	old, view := r.told, r.live.View()
	if r.live.Result() != nil || view.Race.EndsAt().Before(h.room.Race.EndsAt) {
		h.roomStale.raise()
	}
	if view.Refolds != old.Refolds {
		h.briefAll()
		return
	}
	r.told = view
	racers := r.spec.Racers
	moved := slices.DeleteFunc(slices.Clone(racers), func(racer match.Racer) bool {
		return view.Race.Run(racer.ID).Seq() == old.Race.Run(racer.ID).Seq()
	})
	if len(moved) == 0 {
		return
	}

	progress := r.progress(moved)
	movedBoards := sync.OnceValue(func() []byte { return r.boards(moved) })
	allBoards := sync.OnceValue(func() []byte { return r.boards(racers) })
	for _, c := range h.clients {
		switch {
		case !c.welcomed:
		case c.seesCards:
			c.out.Send(progress, movedBoards())
		case view.Race.ShowsCardsTo(c.visitor.Player.ID):
			c.seesCards = true
			c.out.Send(progress, allBoards())
		default:
			c.out.Send(progress)
		}
	}
}
