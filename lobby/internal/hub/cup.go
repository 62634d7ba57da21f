package hub

import (
	"context"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
)

// Admit enters a visitor who wants a seat in the room's cup, if it has one. It returns
// them as a watcher if the cup refuses. It runs off the hub's goroutine, so no room waits for a cup.
func (reg *Registry) Admit(ctx context.Context, room *rooms.Room, v Visitor) (Visitor, error) {
	if v.Watch || v.Player.ID == "" || room.DeclinedSeat(v.Player.ID) || !room.NeedsEntry(v.Player.ID) {
		return v, nil
	}
	err := reg.config.EnterCup(ctx, room.Cup.Plan.ID, v.Player)
	if refusal.CodeOf(err) != "" {
		v.Watch = true
		return v, nil
	}
	return v, err
}

// wantSeat takes or gives up a seat. In a cup's room, taking one enters the cup.
func (c *Client) wantSeat(ctx context.Context, want bool) error {
	p := c.visitor.Player
	if room := c.hub.shared.Load(); want && c.member && room.NeedsEntry(p.ID) {
		ctx, cancel := context.WithTimeout(ctx, storeTimeout)
		defer cancel()
		if err := c.hub.EnterCup(ctx, room.Cup.Plan.ID, p); err != nil {
			return err
		}
	}
	return c.change(ctx, func(room *rooms.Room, _ time.Time) error { return room.WantSeat(p.ID, want) })
}
