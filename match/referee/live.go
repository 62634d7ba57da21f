package referee

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/retention"
	"github.com/impatience-race/impatience/match"
)

const (
	// logPoll is how often a log is read unprompted, since a lost last notice
	// leaves no gap to notice.
	logPoll = 2 * time.Second
	// dueSlack gives the nodes that follow a race time to act before all others do.
	dueSlack = 2 * time.Second
)

// Live is a race that this node follows.
type Live struct {
	referee *Referee
	spec    match.Spec
	wake    chan struct{}

	reading chan struct{} // held while catching up; guards opened
	opened  bool

	// These belong to run.
	dueAt    time.Time // as last stored
	attended bool      // the last attempt succeeded
	polled   int       // the fold's length at the last poll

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

// Spec returns what was settled about the race before it started, less people's names.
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

func (l *Live) detach(follower *func(View)) {
	l.mu.Lock()
	delete(l.followers, follower)
	l.mu.Unlock()
	l.prompt()
}

func (l *Live) prompt() {
	select {
	case l.wake <- struct{}{}:
	default:
	}
}

// announce tells the followers of a change. The caller holds l.mu.
func (l *Live) announce() {
	for changed := range l.followers {
		(*changed)(l.view())
	}
}

// take folds in one entry and reports whether the fold then holds all before it.
func (l *Live) take(e *store.Entry) (whole bool, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	before := l.fold.race.Run(e.Lane)
	if err := l.fold.take(e); err != nil {
		return false, err
	}
	if run := l.fold.race.Run(e.Lane); run != before {
		l.announce()
		if run.State() != match.Racing {
			l.prompt() // the race may be over, or its end nearer
		}
	}
	return e.Offset < l.fold.next, nil
}

func (l *Live) onNotice(e *store.Entry) {
	if e != nil {
		if whole, _ := l.take(e); whole {
			return
		}
	}
	l.prompt()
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
			return err
		}
		l.opened = true
	}

	l.mu.Lock()
	from, known := l.fold.next, len(l.fold.marks)
	l.mu.Unlock()
	page, err := l.referee.store.ReadLog(ctx, l.spec.ID, from)
	if err != nil {
		l.opened = !errors.Is(err, store.ErrNotFound)
		return err
	}
	l.mu.Lock()
	err = l.fold.takePage(page, known)
	if len(page.Entries) > 0 {
		l.announce()
	}
	l.mu.Unlock()
	if !errors.Is(err, errOutOfStep) {
		return err
	}

	l.referee.log.Warn("the store lost moves; racers will resend them", "race", l.spec.ID)
	f, err := l.referee.readFold(ctx, l.spec)
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.fold = f
	l.refolds++
	l.announce()
	return nil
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
	if !rec.Settled {
		if err := l.setDue(ctx, l.nextDue(l.spec.EndsAt)); err != nil {
			return err
		}
	}
	left := max(l.spec.EndsAt.Sub(r.store.Now()), 0)
	return r.store.CreateLog(ctx, l.spec.ID, l.spec.EndsAt, r.store.Now().Add(left+retention.Period))
}

// run keeps the fold current and ends the race when it is over.
func (l *Live) run() {
	r := l.referee
	ctx, cancel := context.WithCancel(r.ctx)
	defer cancel()
	defer r.store.FollowLog(l.spec.ID, l.onNotice)()
	bots := sync.OnceFunc(func() { l.startBots(ctx) })

	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-l.wake:
		case <-timer.C:
			if l.flowing() {
				timer.Reset(logPoll)
				continue
			}
		case <-ctx.Done():
			return
		}
		if l.Result() == nil {
			wait, err := l.attend(ctx)
			if l.attended = err == nil; l.attended {
				bots()
			} else if ctx.Err() == nil {
				r.metrics.StoreErrors.Inc()
				r.log.Debug("cannot follow a race", "race", l.spec.ID, "error", err)
			}
			timer.Reset(wait)
		}
		if !l.botsRacing() && r.retire(l) {
			return
		}
	}
}

// flowing reports that a poll can be skipped: notices have kept the fold whole and
// growing since the last, and the race has no bots to stay due for and no end in sight.
func (l *Live) flowing() bool {
	l.mu.Lock()
	grown := l.fold.next > l.polled && l.fold.next == len(l.fold.marks)
	l.polled = l.fold.next
	l.mu.Unlock()
	return grown && l.attended && !l.botsRacing() && l.EndsAt().Sub(l.referee.store.Now()) > logPoll
}

// attend does what the race needs now, and returns how soon to look again.
func (l *Live) attend(ctx context.Context) (time.Duration, error) {
	const retry = 500 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	if err := l.CatchUp(ctx); err != nil {
		return retry, err
	}
	now := l.referee.store.Now()
	l.mu.Lock()
	over, endsAt := l.fold.closed || l.fold.race.Over(now), l.fold.race.EndsAt()
	l.mu.Unlock()
	if over {
		return retry, l.finish(ctx)
	}
	if due := l.nextDue(endsAt); !due.Equal(l.dueAt) {
		if err := l.setDue(ctx, due); err != nil {
			return retry, err
		}
		l.dueAt = due
	}
	return min(logPoll, endsAt.Sub(now)), nil
}

// nextDue returns when another node should step in if this one falls silent: at
// the end, or within seconds while there are bots to drive.
func (l *Live) nextDue(endsAt time.Time) time.Time {
	if soon := l.referee.store.Now().Add(logPoll); soon.Before(endsAt) && l.botsRacing() {
		return soon.Add(dueSlack)
	}
	return endsAt.Add(dueSlack)
}

func (l *Live) setDue(ctx context.Context, at time.Time) error {
	return l.referee.store.SetRank(ctx, dueRanking, store.Ranked{Member: l.spec.ID, Score: at.UnixMilli()}, 0)
}

func (l *Live) botsRacing() bool {
	return l.stillRacing(func(r match.Racer) bool { return r.Bot != "" })
}

func (l *Live) stillRacing(is func(match.Racer) bool) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.result == nil && slices.ContainsFunc(l.spec.Racers, func(r match.Racer) bool {
		return is(r) && l.fold.race.Run(r.ID).State() == match.Racing
	})
}
