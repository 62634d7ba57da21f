package referee

import (
	"context"
	"errors"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/match"
)

// StillFor returns how long a racer who could have moved has not, or zero once their run
// is over. It reads the log, and does not start following the race.
func (r *Referee) StillFor(ctx context.Context, spec match.Spec, playerID string) (time.Duration, error) {
	f, err := r.readFold(ctx, spec)
	if errors.Is(err, store.ErrNotFound) { // no node has opened the race yet
		return 0, nil
	}
	if err != nil {
		return 0, err
	}
	run, now := f.race.Run(playerID), r.store.Now()
	if run.State() != match.Racing {
		return 0, nil
	}
	return min(now.Sub(f.race.FreeAt(playerID)), now.Sub(run.Last().At)), nil
}
