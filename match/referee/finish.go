package referee

import (
	"context"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/match"
)

// finish ends the race: it closes the log, writes the result, settles it, and
// only then takes the race off the due list. A node that dies between any two
// steps leaves the race due within seconds, and whichever node repeats them
// changes nothing that was already done.
func (l *Live) finish(ctx context.Context) error {
	r, era := l.referee, l.referee.recent.now()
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
	if err := r.store.CloseLog(ctx, l.spec.ID); err != nil {
		return err
	}
	// The result comes from one read of the closed log, whatever notices this
	// node has or has not seen.
	final, err := r.readFold(ctx, l.spec)
	if err != nil {
		return err
	}
	var wrote bool
	rec, _, err := r.races.Update(ctx, l.spec.ID, func(rec *record, _ bool) error {
		if wrote = rec.Result == nil; !wrote {
			return store.ErrUnchanged
		}
		*rec = record{Spec: l.spec, Result: new(final.race.Result(final.closesAt))}
		return r.settler.Rate(ctx, rec.Result)
	})
	if err != nil {
		return err
	}
	if wrote {
		r.metrics.RacesEnded.Inc()
	}
	if !remembered {
		r.recent.remember(ending{result: *rec.Result, race: final.race, era: era})
	}
	if !rec.Settled {
		if err := r.settle(ctx, rec); err != nil {
			return err
		}
	}

	l.mu.Lock()
	l.fold, l.result = final, rec.Result
	l.announce()
	l.mu.Unlock()
	return r.store.RemoveRank(ctx, dueRanking, l.spec.ID, 0)
}

// settle draws the consequences of a race's result, and marks it settled.
func (r *Referee) settle(ctx context.Context, rec record) error {
	if err := r.settler.Settle(ctx, *rec.Result); err != nil {
		return err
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

// Abandon ends a race for one that its player has given up for another.
func (r *Referee) Abandon(ctx context.Context, spec match.Spec) error {
	l, release, err := r.Follow(ctx, spec, func(View) {})
	if err != nil {
		return err
	}
	defer release()
	for _, id := range spec.People() {
		if err := l.Resign(ctx, id); err != nil {
			return err
		}
	}
	return l.finish(ctx)
}
