// Package referee runs races on the store. It checks each move against a fold
// of the race's log, stores it, drives the bots, and ends the race exactly once.
//
// No node owns a race. Every node that has a reason to follow one does all of
// these things, and each of them is safe to do twice.
package referee

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/impatience-race/impatience/internal/deal/solverqueue"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/match"
)

const (
	dueRanking = keys.Due
	duePoll    = time.Second
	dueBatch   = 500

	storeTimeout = 3 * time.Second
)

// Settler draws the consequences of races.
type Settler struct {
	// Rate adds rating changes to a result that is about to be written.
	Rate func(context.Context, *match.Result) error
	// Settle acts on a result once it is written. It is called again, on any
	// node, until one call has succeeded.
	Settle func(context.Context, match.Result) error
}

// Referee is one node's share in running races.
type Referee struct {
	store   store.Store
	races   store.Table[record]
	advisor *solverqueue.Advisor
	settler Settler
	metrics *telemetry.Metrics
	log     *slog.Logger

	ctx     context.Context
	stop    context.CancelFunc
	running sync.WaitGroup

	recent recent

	mu   sync.Mutex
	live map[string]*Live
}

// Start returns a Referee that looks after overdue races until it is closed.
func Start(s store.Store, a *solverqueue.Advisor, settler Settler, m *telemetry.Metrics, log *slog.Logger) *Referee {
	r := &Referee{
		store:   s,
		races:   store.Table[record]{Records: s, Prefix: keys.Race},
		advisor: a,
		settler: settler,
		metrics: m,
		log:     log,
		live:    map[string]*Live{},
	}
	r.ctx, r.stop = context.WithCancel(context.Background())
	if volatile, ok := s.(store.Volatile); ok {
		r.recent.endings = map[string]ending{}
		r.running.Go(func() { r.guardEndings(volatile) })
	}
	r.running.Go(r.patrol)
	return r
}

// Close stops following races. Other nodes, or this one restarted, finish them.
func (r *Referee) Close() {
	r.stop()
	r.running.Wait()
}

// Follow returns the race as this node sees it, putting it in the store first if
// no node has. It calls changed at once, and after each change until release is
// called. The calls come in order, and must neither block nor use the Live.
func (r *Referee) Follow(ctx context.Context, spec match.Spec, changed func(View)) (_ *Live, release func(), _ error) {
	l, err := r.attach(spec, &changed)
	if err != nil {
		return nil, nil, err
	}
	release = func() { l.detach(&changed) }
	if err := l.CatchUp(ctx); err != nil {
		release()
		return nil, nil, err
	}
	return l, release, nil
}

// attach starts following a race unless this node already is. With no follower,
// the race is followed only for as long as it needs this node.
func (r *Referee) attach(spec match.Spec, follower *func(View)) (*Live, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	l := r.live[spec.ID]
	if l == nil {
		var err error
		if l, err = newLive(r, spec.Named(func(string) string { return "" })); err != nil {
			return nil, err
		}
		r.live[spec.ID] = l
		r.metrics.RacesFollowed.Inc()
		r.running.Go(l.run)
	}
	if follower != nil {
		l.mu.Lock()
		l.followers[follower] = struct{}{}
		(*follower)(l.view())
		l.mu.Unlock()
	}
	return l, nil
}

// retire forgets l if nobody follows it, and reports whether it did.
func (r *Referee) retire(l *Live) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.followers) > 0 {
		return false
	}
	delete(r.live, l.spec.ID)
	r.metrics.RacesFollowed.Dec()
	return true
}

// patrol is the one thing that every node asks of the store all the time, so it
// is also what logs an outage: once as it begins, and once as it ends.
func (r *Referee) patrol() {
	failing := false
	for sleep(r.ctx, duePoll) {
		err := r.adoptOverdue()
		switch {
		case r.ctx.Err() != nil || failing == (err != nil):
		case err != nil:
			r.log.Error("the store is failing; players keep their moves until it is back", "error", err)
		default:
			r.log.Info("the store is back")
		}
		if failing = err != nil; failing {
			r.metrics.StoreErrors.Inc()
		}
	}
}

// adoptOverdue takes up the races that no node has attended to in time.
func (r *Referee) adoptOverdue() error {
	ctx, cancel := context.WithTimeout(r.ctx, storeTimeout)
	defer cancel()
	due, err := r.store.RangeUpTo(ctx, dueRanking, r.store.Now().UnixMilli(), dueBatch)
	if err != nil {
		return err
	}
	var errs []error
	for _, race := range due {
		errs = append(errs, r.adopt(ctx, race.Member))
	}
	return errors.Join(errs...)
}

func (r *Referee) adopt(ctx context.Context, id string) error {
	rec, _, err := r.races.Get(ctx, id)
	switch {
	case errors.Is(err, store.ErrNotFound), err == nil && rec.Settled:
		return r.store.RemoveRank(ctx, dueRanking, id, 0)
	case err != nil:
		return err
	}
	_, err = r.attach(rec.Spec, nil)
	return err
}

// sleep waits for d and reports whether ctx is still live.
func sleep(ctx context.Context, d time.Duration) bool {
	t := time.NewTimer(d)
	defer t.Stop()
	select {
	case <-t.C:
		return true
	case <-ctx.Done():
		return false
	}
}
