package hub

import (
	"context"

	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
)

// skipUnwantedBots plays the bots out if only they are racing and nobody wants to watch
// them. That takes the solver, so it is done off the hub's goroutine, and may outlive it.
func (h *hub) skipUnwantedBots(room *rooms.Room) {
	r := h.race
	if r.skipping || !room.BotsUnwanted() || r.live.PeopleRacing() {
		return
	}
	r.skipping = true
	h.registry.running.Go(func() {
		ctx, cancel := context.WithTimeout(context.Background(), solverTimeout)
		defer cancel()
		// After a failure the bots carry on at their own pace.
		err := telemetry.Recover(func() error { return r.live.PlayOutBots(ctx) })
		h.Telemetry.Failure("cannot play the bots out", err, "race", r.spec.ID)
	})
}
