package hub

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/lobby/internal/roomstore"
)

// poll keeps this node's lease and the room's listing alive, and reads the room.
func (h *hub) poll(ctx context.Context) error {
	if err := h.Leases.Renew(ctx); err != nil {
		return err
	}
	if h.polls%pollsPerCatchUp == 0 {
		h.accountsStale.raise()
	}
	h.polls++
	if h.allLocal() && h.polls%pollsWhenAllLocal != 0 {
		return nil
	}
	if err := h.refresh(ctx); err != nil || !h.room.Settings.Public {
		return err
	}
	return h.Rooms.Relist(ctx, h.room)
}

// allLocal reports a private race whose people, and nobody else, are all on
// this node. Its room has no deadline and seldom changes elsewhere, so it is polled less.
func (h *hub) allLocal() bool {
	if h.room == nil || h.room.Settings.Public || h.unreported || !h.race.started() || h.race.live.Result() != nil {
		return false
	}
	people := 0
	for _, m := range h.room.Members {
		switch {
		case m.Bot != "":
		case h.clients[m.Connection.ID] == nil:
			return false
		default:
			people++
		}
	}
	return people == len(h.clients)
}

func (h *hub) refresh(ctx context.Context) error {
	return h.update(ctx, func(*rooms.Room, time.Time) error { return nil })
}

// update changes the room and tells the clients.
func (h *hub) update(ctx context.Context, change roomstore.Change) error {
	room, err := h.save(ctx, change)
	if err != nil {
		return err
	}
	return h.adopt(ctx, room)
}

// save changes the room. Every write also carries what this node knows better than
// the record does, such as who is connected, so the next write repairs a lost one.
func (h *hub) save(ctx context.Context, change roomstore.Change) (*rooms.Room, error) {
	room, err := h.Rooms.UpdateBy(ctx, h.Leases.Node(), h.code, func(room *rooms.Room, now time.Time) error {
		room.Restore(h.room)
		if err := change(room, now); err != nil {
			return err
		}
		audience := 0
		for _, c := range h.clients {
			if !c.member {
				audience++
			}
		}
		room.ReportConnections(h.Leases.Node(), func(conn string) bool { return h.clients[conn] != nil }, audience, now)
		if r := h.race; r != nil {
			room.Reschedule(r.spec.ID, r.live.EndsAt())
		}
		return nil
	})
	if err == nil || errors.Is(err, roomstore.ErrNoRoom) || errors.Is(err, store.ErrNewerFormat) {
		h.unreported = false
	}
	return room, err
}

// adopt makes room the hub's view, and acts on what is new in it.
func (h *hub) adopt(ctx context.Context, room *rooms.Room) error {
	for _, c := range h.clients {
		h.checkConnection(ctx, c, room)
	}
	if err := h.followRace(ctx, room); err != nil {
		h.refreshTimer.Reset(retryDelay) // a hub hears no notice of its own change
		return err
	}
	h.room = room
	h.shared.Store(room)
	if slices.ContainsFunc(h.chat, h.byKicked) {
		h.accountsStale.raise()
	}
	now := h.Store.Now()
	if at, ok := room.NextStart(now); ok {
		h.refreshTimer.Reset(max(at.Sub(now), time.Millisecond))
	} else if at, ok := room.NextDeal(now); ok {
		h.refreshTimer.Reset(max(at.Sub(now), time.Millisecond))
	}
	h.roomChanged(now)
	h.dealLateStarters(now)
	return nil
}
