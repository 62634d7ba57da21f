package referee

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/store/retention"
	"github.com/impatience-race/impatience/match"
)

const (
	placementPoll    = time.Second
	restoresInFlight = 16
)

// watchFailovers writes recent endings again after each restart or failover of the
// store, until ctx ends.
func (r *Referee) watchFailovers(ctx context.Context, s store.Volatile) {
	for running := true; running; running = sleep(ctx, placementPoll) {
		asked := time.Now()
		placement, err := readPlacement(ctx, s)
		if err != nil {
			continue // the poller of due jobs reports an outage
		}
		var restores errgroup.Group
		restores.SetLimit(restoresInFlight)
		for _, e := range r.recent.prune(asked, placement) {
			restores.Go(func() error { return r.restore(ctx, e) })
		}
		r.telemetry.Failure("cannot restore a result after a failover", restores.Wait())
	}
}

// restoreBeforeRating does not wait for watchFailovers to put back what the racers of a
// rated race have just finished, since its changes are worked out from their ratings.
func (r *Referee) restoreBeforeRating(ctx context.Context, spec match.Spec) error {
	volatile, ok := r.store.(store.Volatile)
	if !ok || !spec.Rated {
		return nil
	}
	earlier := r.recent.sharingARacer(spec)
	if len(earlier) == 0 {
		return nil
	}
	placement, err := readPlacement(ctx, volatile)
	if err != nil {
		return err
	}
	for _, e := range earlier {
		if !r.recent.atRisk(e, placement) {
			continue
		}
		if err := r.restore(ctx, e); err != nil {
			return err
		}
	}
	return nil
}

func readPlacement(ctx context.Context, s store.Volatile) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	return s.Placement(ctx)
}

// restore repeats all of an ending, since on a cluster any part of it may be what was lost.
func (r *Referee) restore(ctx context.Context, e ending) error {
	ctx, cancel := context.WithTimeout(ctx, timeoutFor(actionsIn(e.result)))
	defer cancel()
	spec, generation := e.result.Spec, r.recent.currentGeneration()
	rec, _, err := r.races.Update(ctx, spec.ID, func(rec *record, _ bool) error {
		if rec.Result != nil {
			return store.ErrUnchanged
		}
		r.telemetry.Log.Warn("the store lost a result; writing it again", "race", spec.ID)
		*rec = record{Spec: spec, Result: &e.result}
		return nil
	})
	if err != nil {
		return err
	}
	if err := r.restoreLog(ctx, e); err != nil {
		return err
	}
	if err := r.settle(ctx, rec); err != nil {
		return err
	}
	if err := r.due.Finish(ctx, spec.ID); err != nil {
		return err
	}
	e.generation = generation
	r.recent.remember(e)
	return nil
}

// restoreLog appends the moves that an ending's log lacks, under the times that
// they were first given, and closes it.
func (r *Referee) restoreLog(ctx context.Context, e ending) error {
	spec := e.result.Spec
	if err := r.store.CreateLog(ctx, spec.ID, spec.EndsAt, r.store.Now().Add(retention.Period)); err != nil {
		return err
	}
	stored, err := r.readFold(ctx, spec)
	if err != nil || stored.closed {
		return err
	}
	type move struct {
		match.Entry
		store.Append
	}
	var lost []move
	for _, racer := range spec.Racers {
		history := e.race.Run(racer.ID).History()
		for _, run := range history[min(stored.race.Run(racer.ID).Seq(), len(history)):] {
			lost = append(lost, move{run.Last(), store.Append{Lane: racer.ID, Seq: run.Seq()}})
		}
	}
	slices.SortFunc(lost, func(a, b move) int { return cmp.Compare(a.Offset, b.Offset) })
	for _, m := range lost {
		m.Data, err = store.Encode(keys.Move, entryData{m.Step, m.At})
		if err == nil {
			_, err = r.store.Append(ctx, spec.ID, m.Append)
		}
		// A racer who is yet to hear the result may have sent the move again first.
		if err != nil && !errors.Is(err, store.ErrConflict) && !errors.Is(err, store.ErrClosed) {
			return err
		}
	}
	return r.store.CloseLog(ctx, spec.ID)
}
