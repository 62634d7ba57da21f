package hub

import (
	"context"
	"time"

	"github.com/impatience-race/impatience/internal/lobby"
	"github.com/impatience-race/impatience/internal/match"
	"github.com/impatience-race/impatience/internal/referee"
	"github.com/impatience-race/impatience/internal/wire"
)

// race is a hub's hold on its room's latest race. A nil race stands for none.
type race struct {
	spec    match.Spec // as the room has it, with names
	live    *referee.Live
	release func()
	// told is the race as the clients last heard of it; its Race is nil until
	// they have heard that it started.
	told referee.View
	// shown is the race as its boards were last sent, and shownUntil the soonest
	// that they may be again.
	shown      *match.Race
	shownUntil time.Time
	result     []byte // the message, once the race is over
}

func (r *race) drop() {
	if r != nil {
		r.release()
	}
}

func (r *race) started() bool { return r != nil && r.told.Race != nil }

func (r *race) underWayFor(playerID string) bool {
	return r != nil && r.result == nil && r.spec.Has(playerID)
}

// report passes on to the room what the race's log says about its end.
func (r *race) report(room *lobby.Room) {
	if r == nil {
		return
	}
	if result := r.live.Result(); result != nil {
		room.Conclude(*result)
	} else {
		room.Reschedule(r.spec.ID, r.live.EndsAt())
	}
}

// followRace keeps the hub on the room's latest race. Clients hear how one race
// ended before they hear of the next, however quickly the room has moved on.
func (h *hub) followRace(ctx context.Context, room *lobby.Room) error {
	if h.race != nil && (room.Race == nil || room.Race.Spec.ID != h.race.spec.ID) {
		if err := h.endRace(ctx); err != nil {
			return err
		}
		h.race.drop()
		h.race = nil
	}
	if room.Race == nil {
		return nil
	}
	if h.race == nil {
		live, release, err := h.Referee.Follow(ctx, room.Race.Spec, h.gatherer.raise)
		if err != nil {
			return err
		}
		h.race = &race{spec: room.Race.Spec, live: live, release: release}
		for _, c := range h.clients {
			c.enter(live)
		}
	}
	if room.Race.Over {
		return h.endRace(ctx)
	}
	return h.resignTheGone(ctx, room)
}

// resignTheGone ends the runs of racers who have left the room or been removed
// from it, so that nobody waits for them. A racer who is only offline stays.
func (h *hub) resignTheGone(ctx context.Context, room *lobby.Room) error {
	if room.Phase(h.Store.Now()) != lobby.Racing {
		return nil
	}
	for _, racer := range h.race.spec.Racers {
		if room.Member(racer.ID) == nil {
			if err := h.race.live.Resign(ctx, racer.ID); err != nil {
				return err
			}
		}
	}
	return nil
}

// endRace sends the last progress and the result, unless they have been sent.
func (h *hub) endRace(ctx context.Context) error {
	r := h.race
	if r.result != nil {
		return nil
	}
	result, err := r.live.ReadResult(ctx)
	if result == nil {
		return err
	}
	r.result, r.told = wire.ResultMessage(result.Named(r.spec.Name)), r.live.View()
	h.broadcastInOrder(wire.Progress(&r.spec, r.told.Race, r.spec.Racers, true), r.result)
	return nil
}
