package hub

import (
	"slices"

	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/lobby/internal/roomstore"
	"github.com/impatience-race/impatience/lobby/internal/view"
)

func (c *Client) blocks(playerID string) bool {
	return c.visitor.Blocks != nil && c.visitor.Blocks(playerID)
}

// unblocked returns the lines that a client is to be sent. It copies them only to leave some out.
func (c *Client) unblocked(lines []roomstore.ChatLine) []roomstore.ChatLine {
	blocked := func(l roomstore.ChatLine) bool { return c.blocks(l.PlayerID) }
	if !slices.ContainsFunc(lines, blocked) {
		return lines
	}
	return slices.DeleteFunc(slices.Clone(lines), blocked)
}

// broadcastChat sends each client the lines of those whom it does not block.
func (h *hub) broadcastChat(lines []roomstore.ChatLine) {
	all := wire.Chat(view.Chat(lines))
	for _, c := range h.clients {
		switch own := c.unblocked(lines); {
		case !c.hasSnapshot || len(own) == 0:
		case len(own) == len(lines) && !c.visitor.Screen:
			h.send(c, all)
		default:
			h.send(c, h.chatFor(c, own))
		}
	}
}

// broadcastReaction sends a reaction to the clients that do not block its maker.
func (h *hub) broadcastReaction(r roomstore.Reaction) {
	frame := wire.Reaction(r.PlayerID, r.Reaction)
	for _, c := range h.clients {
		if c.hasSnapshot && !c.blocks(r.PlayerID) {
			h.send(c, frame)
		}
	}
}
