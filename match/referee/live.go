package referee

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/impatience-race/impatience/match"
)

// Live is a race that this node follows.
type Live struct {
	referee *Referee
	spec    match.Spec
	wake    chan struct{}

	reading chan struct{} // held while catching up; guards opened
	opened  bool

	revisited atomic.Int64 // the actions that it counts against maxRevisited

	// These belong to run.
	dueAt   time.Time // as last stored
	healthy bool      // the last attempt succeeded
	polled  int       // the fold's length at the last poll

	// mu is held while followers are called, so that they see changes in order. A
	// follower may take locks of its own: package hub has the whole order.
	mu        sync.Mutex
	fold      *fold
	refolds   int
	result    *match.Result
	followers map[*func(View)]struct{}
}

// View is a race at one moment. It does not change.
type View struct {
	Race *match.Race
	// Refolds counts the times the store has turned out to have lost entries.
	// When it rises, boards may have gone backwards.
	Refolds int
	Settled bool // the race has its result
}

func newLive(r *Referee, spec match.Spec) (*Live, error) {
	f, err := newFold(spec)
	return &Live{
		referee:   r,
		spec:      spec,
		wake:      make(chan struct{}, 1),
		reading:   make(chan struct{}, 1),
		fold:      f,
		followers: map[*func(View)]struct{}{},
	}, err
}

// Spec returns what was decided about the race before it started, without people's names.
func (l *Live) Spec() *match.Spec { return &l.spec }

// View returns the race as it stands.
func (l *Live) View() View {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.view()
}

func (l *Live) view() View {
	return View{Race: l.fold.race.Clone(), Refolds: l.refolds, Settled: l.result != nil}
}

// Run returns a racer's run as it stands, or nil for anyone else.
func (l *Live) Run(playerID string) *match.Run {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.fold.race.Run(playerID)
}

// EndsAt returns when the race ends, as things stand.
func (l *Live) EndsAt() time.Time {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.fold.race.EndsAt()
}

// Result returns the race's result once it is settled, and nil until then.
func (l *Live) Result() *match.Result {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.result
}

// ReadResult is Result for a caller who has heard that the race is over: it asks
// the store if this node has not got there yet.
func (l *Live) ReadResult(ctx context.Context) (*match.Result, error) {
	if result := l.Result(); result != nil {
		return result, nil
	}
	if err := l.CatchUp(ctx); err != nil {
		return nil, err
	}
	rec, _, err := l.referee.races.Get(ctx, l.spec.ID)
	return rec.Result, err
}

func (l *Live) addFollower(follower *func(View)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	(*follower)(l.view())
	l.followers[follower] = struct{}{}
}

func (l *Live) removeFollower(follower *func(View)) {
	l.mu.Lock()
	delete(l.followers, follower)
	l.mu.Unlock()
	l.wakeUp()
}

func (l *Live) wakeUp() {
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

// notifyFollowers tells the followers of a change. The caller holds l.mu.
func (l *Live) notifyFollowers() {
	for changed := range l.followers {
		(*changed)(l.view())
	}
}
