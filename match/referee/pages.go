package referee

import (
	"context"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/match"
)

// turns lets work on long logs go one piece at a time, so that however many there
// are, they keep neither the store nor the processors from moves.
type turns chan struct{}

func newTurns() turns { return make(turns, 1) }

// take runs work, in its turn if it is a part of something long.
func (t turns) take(ctx context.Context, long bool, work func() error) error {
	if !long {
		return work()
	}
	select {
	case t <- struct{}{}:
		defer func() { <-t }()
		return work()
	case <-ctx.Done():
		return ctx.Err()
	}
}

// readPages passes a log to use, from an offset to its end. Pages after the first wait for their turns.
func (r *Referee) readPages(ctx context.Context, t turns, id string, from int, use func(page store.Page, last bool) error) error {
	for first, last := true, false; !last; first = false {
		err := t.take(ctx, !first, func() error {
			page, err := r.store.ReadLog(ctx, id, from)
			if err != nil {
				return err
			}
			from += len(page.Entries)
			last = len(page.Entries) < store.MaxPage || from >= page.Length
			return use(page, last)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// timeoutFor is how long work may take that reads a whole log of that many entries.
func timeoutFor(entries int) time.Duration {
	return storeTimeout + time.Duration(entries)*50*time.Microsecond
}

// actionsIn returns how many actions a finished race had, which is what reading it costs.
func actionsIn(result match.Result) (actions int) {
	for _, s := range result.Standings {
		actions += s.Moves
	}
	return actions
}
