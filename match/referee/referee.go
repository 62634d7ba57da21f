// Package referee runs races on the store. It checks each move against a fold
// of the race's log, stores it, drives the bots, and ends the race exactly once.
//
// No node owns a race. Every node that has a reason to follow one does all of
// these things, and each of them is safe to do twice.
//
// [New] takes this module's internal types, so other modules cannot use the package.
package referee

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/impatience-race/impatience/internal/deal/solverqueue"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/due"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/match"
)

const storeTimeout = 3 * time.Second

// Feed is something that every result feeds, such as statistics or the race's room.
type Feed struct {
	Name string
	// Apply must be idempotent. It is called, on any node and perhaps on two at once,
	// until all of the feeds have succeeded in turn, and again after a failover.
	Apply func(context.Context, match.Result) error
}

// Config is what a Referee works with.
type Config struct {
	Store     store.Store
	Solver    *solverqueue.Queue
	Telemetry *telemetry.Telemetry
	// Rate adds rating changes to a result that is about to be written.
	Rate func(context.Context, *match.Result) error
	// Feeds are applied, in order, once a result is written.
	Feeds []Feed
}

// Referee is one node's share in running races.
type Referee struct {
	store     store.Store
	races     store.Table[record]
	due       due.Queue
	solver    *solverqueue.Queue
	rate      func(context.Context, *match.Result) error
	feeds     []Feed
	telemetry *telemetry.Telemetry

	ctx     context.Context // of the races' goroutines
	stop    context.CancelFunc
	running sync.WaitGroup

	recent recentEndings

	// Replays have turns of their own, so that none delays the end of a race.
	liveTurns, replayTurns turns

	// mu is taken before any Live's.
	mu   sync.Mutex
	live map[string]*Live
}

// New returns a Referee that follows no race yet. The caller runs [Referee.Run]
// and polls [Referee.DueRaces].
func New(c Config) *Referee {
	r := &Referee{
		store:     c.Store,
		races:     store.Table[record]{Records: c.Store, Format: keys.Race},
		solver:    c.Solver,
		rate:      c.Rate,
		feeds:     c.Feeds,
		telemetry: c.Telemetry,
		live:      map[string]*Live{},

		liveTurns:   newTurns(),
		replayTurns: newTurns(),
	}
	r.due = due.Queue{Store: c.Store, Name: keys.DueRaces, Run: r.takeOver}
	r.ctx, r.stop = context.WithCancel(context.Background())
	if _, volatile := c.Store.(store.Volatile); volatile {
		r.recent.endings = map[string]ending{}
	}
	return r
}

// Run repairs what failovers lose until ctx ends, and then stops following races.
// Other nodes, or this one restarted, finish them.
func (r *Referee) Run(ctx context.Context) {
	if volatile, ok := r.store.(store.Volatile); ok {
		r.watchFailovers(ctx, volatile)
	}
	<-ctx.Done()
	r.mu.Lock()
	r.stop()
	r.mu.Unlock()
	r.running.Wait()
}

// DueRaces returns the queue of unsettled races. Polling it makes this node take
// over those that no other has attended to in time.
func (r *Referee) DueRaces() due.Queue { return r.due }

// Follow returns the race as this node sees it, putting it in the store first if
// no node has. It calls changed at once, and after each change until release is
// called. The calls come in order, and must neither block nor use the Live.
func (r *Referee) Follow(ctx context.Context, spec match.Spec, changed func(View)) (_ *Live, release func(), _ error) {
	l, err := r.attach(spec, &changed)
	if err != nil {
		return nil, nil, err
	}
	release = func() { l.removeFollower(&changed) }
	if err := l.CatchUp(ctx); err != nil {
		release()
		return nil, nil, err
	}
	return l, release, nil
}

// Open puts a race in the store, so that it ends at its limit even if nobody follows it.
func (r *Referee) Open(ctx context.Context, spec match.Spec) error {
	_, release, err := r.Follow(ctx, spec, func(View) {})
	if err == nil {
		release()
	}
	return err
}

// attach starts following a race unless this node already is. With no follower,
// the race is followed only for as long as it needs this node.
func (r *Referee) attach(spec match.Spec, follower *func(View)) (*Live, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := r.ctx.Err(); err != nil {
		return nil, err
	}
	l := r.live[spec.ID]
	if l == nil {
		var err error
		if l, err = newLive(r, spec.Named(func(string) string { return "" })); err != nil {
			return nil, err
		}
		r.live[spec.ID] = l
		r.telemetry.RacesFollowed.Inc()
		r.running.Go(l.run)
	}
	if follower != nil {
		l.addFollower(follower)
	}
	return l, nil
}

// retire forgets l if nobody follows it, and reports whether it did. A change that l has
// yet to look at keeps it, since that may be the last racer resigning as they go.
func (r *Referee) retire(l *Live) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.followers) > 0 || len(l.wake) > 0 {
		return false
	}
	delete(r.live, l.spec.ID)
	r.telemetry.RacesFollowed.Dec()
	return true
}

// takeOver follows a race that has fallen due, for as long as it needs a node.
func (r *Referee) takeOver(ctx context.Context, id string) error {
	rec, _, err := r.races.Get(ctx, id)
	switch {
	case errors.Is(err, store.ErrNotFound), err == nil && rec.Settled:
		return r.due.Finish(ctx, id)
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
