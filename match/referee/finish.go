package referee

import (
	"context"
	"fmt"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/match"
)

// finish ends the race: it closes the log, writes the result, settles it, and
// only then takes the race off the due queue. A node that dies between any two
// steps leaves the race due within seconds, and whichever node repeats them
// changes nothing that was already done.
func (l *Live) finish(ctx context.Context) error {
	r, generation := l.referee, l.referee.recent.currentGeneration()
	// Its racers may all have gone, and its time limit may be far off.
	if err := l.setDue(ctx, r.store.Now().Add(dueSlack)); err != nil {
		return err
	}
	// A node that has seen this race end before does not let it end another way.
	earlier, remembered := r.recent.recall(l.spec.ID)
	if remembered {
		if err := r.restore(ctx, earlier); err != nil {
			return err
		}
	}
	if err := l.closeLog(ctx); err != nil {
		return err
	}
	final, err := l.finalFold(ctx)
	if err != nil {
		return err
	}
	if err := r.restoreBeforeRating(ctx, l.spec); err != nil {
		return err
	}
	var wrote bool
	rec, _, err := r.races.Update(ctx, l.spec.ID, func(rec *record, _ bool) error {
		wrote = rec.Result == nil
		if !wrote {
			return store.ErrUnchanged
		}
		*rec = record{Spec: l.spec, Result: new(final.race.Result(final.closesAt))}
		r.markClockSteps(rec.Result)
		return r.rate(ctx, rec.Result)
	})
	if err != nil {
		return err
	}
	if wrote {
		r.telemetry.RacesEnded.Inc()
	}
	if !remembered {
		r.recent.remember(ending{result: *rec.Result, race: final.race, generation: generation})
	}
	if !rec.Settled {
		if err := r.settle(ctx, rec); err != nil {
			return err
		}
	}

	l.setResult(final, rec.Result)
	return r.due.Finish(ctx, l.spec.ID)
}

// closeLog closes the log, unless it was closed when last read. Closing wakes the race's
// followers, this one included, so an ending that keeps failing would be retried with no pause.
func (l *Live) closeLog(ctx context.Context) error {
	l.mu.Lock()
	closed := l.fold.closed
	l.mu.Unlock()
	if closed {
		return nil
	}
	return l.referee.store.CloseLog(ctx, l.spec.ID)
}

// finalFold returns a fold of one reading of the closed log, which does not depend on
// the notices that this node has or has not seen. A long race that was settled before
// this node came to it has just been read in that way.
func (l *Live) finalFold(ctx context.Context) (*fold, error) {
	if l.revisited.Load() == 0 {
		return l.referee.readFold(ctx, l.spec)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.fold.clone(), nil
}

// markClockSteps marks the clears that were timed across a step of the store's clock.
func (r *Referee) markClockSteps(result *match.Result) {
	start := result.Spec.StartsAt
	for i, s := range result.Standings {
		result.Standings[i].ClockStepped = s.State == match.Cleared && r.store.SteppedDuring(start, start.Add(s.Time))
	}
}

func (l *Live) setResult(final *fold, result *match.Result) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.fold, l.result = final, result
	l.notifyFollowers()
}

// settle applies a race's result to every feed, and then marks the race settled.
func (r *Referee) settle(ctx context.Context, rec record) error {
	for _, feed := range r.feeds {
		if err := feed.Apply(ctx, *rec.Result); err != nil {
			return fmt.Errorf("apply the result to %s: %w", feed.Name, err)
		}
	}
	_, _, err := r.races.Update(ctx, rec.Spec.ID, func(stored *record, _ bool) error {
		if stored.Settled {
			return store.ErrUnchanged
		}
		if stored.Result == nil {
			*stored = rec // a failover has lost it
		}
		stored.Settled = true
		return nil
	})
	return err
}

// Abandon resigns and ends a solo race that its player has given up.
func (r *Referee) Abandon(ctx context.Context, spec match.Spec) error {
	l, release, err := r.Follow(ctx, spec, func(View) {})
	if err != nil {
		return err
	}
	defer release()
	for _, id := range spec.PlayerIDs() {
		if err := l.Resign(ctx, id); err != nil {
			return err
		}
	}
	return l.finish(ctx)
}
