package hub

import (
	"time"

	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/lobby/internal/roomstore"
	"github.com/impatience-race/impatience/lobby/internal/view"
)

// Only the room and its chat can name the way in, so a big screen has its own copies of those two messages.

// screenRoom is the room message for a big screen.
func (h *hub) screenRoom(now time.Time) []byte {
	return wire.RoomMessage(wire.Encode(view.Room(h.room, now).ForScreen()), now)
}

// chatFor returns the message that tells a client of some lines.
func (h *hub) chatFor(c *Client, lines []roomstore.ChatLine) []byte {
	shown := view.Chat(lines)
	if c.visitor.Screen {
		for i := range shown {
			shown[i].Text, shown[i].Key = wire.Mask(shown[i].Text, h.code, h.room.Format.Cup.ID), ""
		}
	}
	return wire.Chat(shown)
}
