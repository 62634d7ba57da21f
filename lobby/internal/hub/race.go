package hub

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/lobby/internal/track"
	"github.com/impatience-race/impatience/match"
	"github.com/impatience-race/impatience/match/referee"
)

// race is the room's latest race, as this hub follows it. A nil race stands for none.
type race struct {
	spec        match.Spec // as the room had it at first
	names       match.Spec // as the room has it now, after any renames
	live        *referee.Live
	release     func()
	track       *track.Track
	announced   bool          // the clients have heard that it started
	dealtUntil  time.Time     // racers whose start was by then have been sent their boards
	result      *match.Result // nil until the race is over
	skipping    bool          // this node has begun to play the bots out
	refolds     int           // as of the last snapshot sent
	finalFrames [][]byte      // the last progress and the result, once the race is over
}

func (r *race) close() {
	if r != nil {
		r.release()
	}
}

func (r *race) started() bool { return r != nil && r.announced }

func (r *race) underWayFor(playerID string) bool {
	return r != nil && r.finalFrames == nil && r.spec.Has(playerID)
}

// rename takes the racers' names from spec, for a result that is yet to be sent to someone.
func (r *race) rename(spec match.Spec) {
	changed := !slices.Equal(r.names.Racers, spec.Racers) || r.names.Ghost.Name != spec.Ghost.Name
	r.names = spec
	if changed && r.result != nil {
		r.finalFrames = [][]byte{r.finalFrames[0], r.resultMessage()}
	}
}

func (r *race) resultMessage() []byte { return wire.ResultMessage(r.result.Named(r.names.Name)) }

// followRace keeps the hub on the room's latest race. Clients hear how one race
// ended before they hear of the next, however quickly the room has moved on.
func (h *hub) followRace(ctx context.Context, room *rooms.Room) error {
	if h.race != nil && (room.Race == nil || room.Race.Spec.ID != h.race.spec.ID) {
		if err := h.endRace(ctx); err != nil {
			return err
		}
		for _, c := range h.clients {
			c.unwatch()
		}
		h.race.close()
		h.race = nil
	}
	if room.Race == nil {
		return nil
	}
	if h.race == nil {
		if err := h.beginRace(ctx, room.Race.Spec); err != nil {
			return err
		}
	}
	h.race.rename(room.Race.Spec)
	if room.Race.Over {
		if err := h.endRace(ctx); err != nil {
			return err
		}
		return h.resendAmended(ctx, room.Race.Revision)
	}
	if result := h.race.live.Result(); result != nil {
		// The referee has concluded the room, so either this copy is a moment old or a
		// failover has lost that write.
		defer h.roomStale.raise()
		return h.Rooms.Conclude(ctx, *result)
	}
	if room.Race.CalledOff && h.race.live.PeopleRacing() {
		return h.race.live.EndNow(ctx)
	}
	if err := h.resignDeparted(ctx, room); err != nil {
		return err
	}
	h.skipUnwantedBots(room)
	return nil
}

// beginRace starts to follow a race. Its moves go straight to the track, and the
// hub wakes only for what concerns the room.
func (h *hub) beginRace(ctx context.Context, spec match.Spec) (err error) {
	r := &race{spec: spec}
	r.track = track.New(&r.spec)
	refolds, endsAt := 0, spec.EndsAt
	r.live, r.release, err = h.Referee.Follow(ctx, spec, func(v referee.View) {
		r.track.Update(v.Race)
		if v.Settled || v.Refolds != refolds || !v.Race.EndsAt().Equal(endsAt) {
			refolds, endsAt = v.Refolds, v.Race.EndsAt()
			h.raceStale.raise()
		}
	})
	if err != nil {
		return err
	}
	h.race = r
	for _, c := range h.clients {
		c.setRace(r.live)
	}
	return nil
}

// dealLateStarters sends their boards to the racers whose later start has come since it
// last ran. Once the last has come, those who may see others' boards begin to.
func (h *hub) dealLateStarters(now time.Time) {
	r := h.race
	if !r.started() || r.finalFrames != nil {
		return
	}
	for _, c := range h.clients {
		if !c.racing || !c.hasSnapshot {
			continue
		}
		if start := r.spec.StartOf(c.visitor.Player.ID); start.After(r.dealtUntil) && !start.After(now) {
			c.queueBoard()
			c.out.Send()
		}
	}
	r.dealtUntil = now
	if !h.room.AwaitsLateStarter(now) {
		r.track.RevealBoards()
	}
}

// checkRace acts on a race that has ended, is to end sooner, or has lost moves.
func (h *hub) checkRace() {
	r := h.race
	if !r.started() || r.finalFrames != nil {
		return
	}
	v := r.live.View()
	if v.Settled || v.Race.EndsAt().Before(h.room.Race.EndsAt) {
		h.roomStale.raise()
	}
	if v.Refolds != r.refolds {
		h.broadcastRaceSnapshot()
	}
}

// resignDeparted ends the runs of racers who have left the room, been removed from it
// or missed the race, so that nobody waits for them. A racer who is only offline stays.
func (h *hub) resignDeparted(ctx context.Context, room *rooms.Room) error {
	if room.Phase(h.Store.Now()) != rooms.Racing {
		return nil
	}
	for _, racer := range h.race.spec.Racers {
		if room.Member(racer.ID) == nil || room.Missed(racer.ID) {
			if err := h.race.live.Resign(ctx, racer.ID); err != nil {
				return err
			}
		}
	}
	return nil
}

// endRace sends the last boards and progress and the result, unless they have been sent.
func (h *hub) endRace(ctx context.Context) error {
	r := h.race
	if r.finalFrames != nil {
		return nil
	}
	result, err := r.live.ReadResult(ctx)
	if result == nil {
		return err
	}
	final := r.live.View().Race
	boards := sync.OnceValue(func() []byte { return wire.FinalBoards(&r.spec, final) })
	for _, c := range h.clients {
		watching := c.viewer != nil
		c.unwatch()
		if watching && final.ShowsCardsTo(c.visitor.Player.ID) {
			h.send(c, boards())
		}
	}
	r.announced, r.result = true, result
	r.finalFrames = [][]byte{wire.FinalProgress(&r.spec, final), r.resultMessage()}
	h.broadcastInOrder(r.finalFrames...)
	return nil
}

// resendAmended sends the result again if a moderator has changed it since it was sent.
func (h *hub) resendAmended(ctx context.Context, revision int) error {
	r := h.race
	if r.result == nil || r.result.Revision >= revision {
		return nil
	}
	result, err := h.Referee.Result(ctx, r.spec.ID)
	if err != nil || result.Revision <= r.result.Revision {
		return err
	}
	r.result = &result
	r.finalFrames = [][]byte{r.finalFrames[0], r.resultMessage()}
	h.broadcastInOrder(r.finalFrames[1])
	return nil
}
