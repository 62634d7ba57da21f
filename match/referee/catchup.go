package referee

import (
	"context"
	"errors"
	"fmt"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/retention"
	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/match"
)

// apply folds in one entry and reports whether the fold then holds all before it.
func (l *Live) apply(e *store.Entry) (whole bool, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	before := l.fold.race.Run(e.Lane)
	if err := l.fold.apply(e); err != nil {
		return false, err
	}
	if run := l.fold.race.Run(e.Lane); run != before {
		l.notifyFollowers()
		if run.State() != match.Racing {
			l.wakeUp() // the race may be over, or its end nearer
		}
	}
	return e.Offset < l.fold.next, nil
}

func (l *Live) onNotice(e *store.Entry) {
	whole := false
	if e != nil {
		// The store's goroutine serves every race, so a panic must stop here.
		err := telemetry.Recover(func() error {
			whole, _ = l.apply(e) // catching up deals with an entry that does not fit
			return nil
		})
		l.referee.telemetry.Failure("cannot apply a move", err, "race", l.spec.ID)
	}
	if !whole {
		l.wakeUp()
	}
}

// CatchUp reads whatever of the log this node has missed, and folds it all again
// if the store has lost entries that this node had seen.
func (l *Live) CatchUp(ctx context.Context) error {
	select {
	case l.reading <- struct{}{}:
		defer func() { <-l.reading }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if !l.opened {
		if err := l.open(ctx); err != nil {
			return fmt.Errorf("open race %s: %w", l.spec.ID, err)
		}
		l.opened = true
	}

	switch err := l.readRest(ctx); {
	case err == nil:
		return nil
	case !errors.Is(err, errOutOfStep):
		l.opened = !errors.Is(err, store.ErrNotFound)
		return fmt.Errorf("read the log of race %s: %w", l.spec.ID, err)
	}

	l.referee.telemetry.Log.Warn("the store lost moves; racers will resend them", "race", l.spec.ID)
	f, err := l.referee.readFold(ctx, l.spec)
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.fold = f
	l.refolds++
	l.notifyFollowers()
	return nil
}

// readRest folds in the log from the first entry that is missing.
func (l *Live) readRest(ctx context.Context) error {
	l.mu.Lock()
	from, known := l.fold.next, len(l.fold.checksums)
	l.mu.Unlock()
	return l.referee.readPages(ctx, l.referee.liveTurns, l.spec.ID, from, func(page store.Page, last bool) error {
		l.mu.Lock()
		defer l.mu.Unlock()
		err := l.fold.applyPage(page, last, known)
		if len(page.Entries) > 0 {
			l.notifyFollowers()
		}
		return err
	})
}

// open puts the race in the store. The log comes last, so that no move can be
// stored in a race that is not due to be ended.
func (l *Live) open(ctx context.Context) error {
	r := l.referee
	rec, _, err := r.races.Update(ctx, l.spec.ID, func(rec *record, exists bool) error {
		if exists {
			return store.ErrUnchanged
		}
		rec.Spec = l.spec
		return nil
	})
	if err != nil {
		return err
	}
	if rec.Settled {
		err = r.admitRevisit(l, actionsIn(*rec.Result))
	} else {
		// Another node may be half way through ending it, so only a reading of the log puts it off further.
		err = l.setDue(ctx, r.store.Now().Add(dueSlack))
	}
	if err != nil {
		return err
	}
	left := max(l.spec.EndsAt.Sub(r.store.Now()), 0)
	return r.store.CreateLog(ctx, l.spec.ID, l.spec.EndsAt, r.store.Now().Add(left+retention.Period))
}
