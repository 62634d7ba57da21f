package hub

import (
	"context"
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
)

// Run removes banned and deleted players from this node's rooms, until ctx ends.
func (reg *Registry) Run(ctx context.Context) {
	defer reg.config.Players.OnRemoved(reg.onRemoved)()
	<-ctx.Done()
}

// onRemoved has the hubs look for a removed player, or for any if playerID is empty.
func (reg *Registry) onRemoved(playerID string) {
	reg.mu.Lock()
	defer reg.mu.Unlock()
	for _, h := range reg.hubs {
		select {
		case h.removals <- playerID:
		default:
			h.accountsStale.raise()
		}
	}
}

// people returns the ids of the room's members and of this hub's other signed-in clients.
func (h *hub) people() []string {
	var ids []string
	if h.room != nil {
		for _, m := range h.room.Members {
			if m.Bot == "" {
				ids = append(ids, m.ID)
			}
		}
	}
	for _, c := range h.clients {
		if id := c.visitor.Player.ID; id != "" && !c.member {
			ids = append(ids, id)
		}
	}
	return ids
}

// checkAccounts closes the sockets of those who are banned or deleted, and takes them
// out of the room. That resigns their runs, so nobody waits for them.
func (h *hub) checkAccounts(ctx context.Context) error {
	removed, err := h.closeRemoved(ctx, h.people())
	if len(removed) == 0 {
		return err
	}
	return h.update(ctx, func(room *rooms.Room, _ time.Time) error {
		for _, id := range removed {
			room.Leave(id)
		}
		return nil
	})
}

// closeRemoved returns those of ids who are banned or deleted, and closes their sockets.
func (h *hub) closeRemoved(ctx context.Context, ids []string) ([]string, error) {
	removed, err := h.Players.Removed(ctx, ids)
	for _, c := range h.clients {
		if slices.Contains(removed, c.visitor.Player.ID) {
			c.out.Close(wire.CloseForbidden)
		}
	}
	return removed, err
}
