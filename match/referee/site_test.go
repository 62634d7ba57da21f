package referee_test

import (
	"context"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/deal/solverqueue"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/due"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/testkit/telemetrytest"
	"github.com/impatience-race/impatience/match"
	"github.com/impatience-race/impatience/match/referee"
)

// site is two nodes on one embedded store, in fake time.
type site struct {
	t    *testing.T
	a, b *node

	mu      sync.Mutex
	fed     []string     // the name of each feed, as it is applied
	failing func() error // if set, the second feed calls it
}

type node struct {
	*referee.Referee
	store *testbed.Faulty
	log   *telemetrytest.Recorder
	stop  func()
}

func inFakeTime(t *testing.T, test func(*site)) {
	t.Helper()
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		s, st := &site{t: t}, testbed.Embedded(t)
		s.a, s.b = s.start(st), s.start(st)
		test(s)
	})
}

func (s *site) start(st store.Store) *node {
	n := &node{store: &testbed.Faulty{Store: st}, log: telemetrytest.New()}
	n.Referee = referee.New(referee.Config{
		Store:     n.store,
		Solver:    solverqueue.New(),
		Telemetry: n.log.Telemetry,
		Rate: func(_ context.Context, r *match.Result) error {
			r.Standings[0].Rating.Races++
			return nil
		},
		Feeds: []referee.Feed{s.feed("first"), s.feed("second"), s.feed("third")},
	})
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { n.Run(ctx) })
	running.Go(func() { due.Poll(ctx, n.log.Telemetry, n.DueRaces()) })
	n.stop = func() { cancel(); running.Wait() }
	s.t.Cleanup(n.stop)
	return n
}

func (s *site) feed(name string) referee.Feed {
	return referee.Feed{Name: name, Apply: func(context.Context, match.Result) error {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.fed = append(s.fed, name)
		if fail := s.failing; name == "second" && fail != nil {
			s.failing = nil
			return fail()
		}
		return nil
	}}
}

// feeds returns the feeds that have been applied so far.
func (s *site) feeds() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return strings.Join(s.fed, " ")
}

// deal is a winnable deal of Fourteen Out, and the moves that clear it.
var deal, solution = func() (engine.Deal, []match.Move) {
	for seed := uint64(0); ; seed++ {
		deal := engine.Games()[0].Deal(seed)
		if solved, _ := solver.Solve(context.Background(), deal.Position()); solved.Verdict == solver.Winnable {
			var moves []match.Move
			for _, play := range solved.Line {
				moves = append(moves, match.Move{Action: match.Play, Play: play})
			}
			return deal, moves
		}
	}
}()

var (
	resign = match.Move{Action: match.Resign}
	undo   = match.Move{Action: match.Undo}
)

// newSpec returns a five-minute race that starts now. A racer called "hard" is a bot of that level.
func newSpec(racers ...string) match.Spec {
	now := time.Now()
	spec := match.Spec{ID: "7d444840-9dc0-11d1-b245-5ffdce74fad2", Rules: deal.Game().Rules(), DealCode: deal.Code(), StartsAt: now, EndsAt: now.Add(5 * time.Minute)}
	for _, id := range racers {
		spec.Racers = append(spec.Racers, match.Racer{ID: id, Name: "Name of " + id})
		if id == "hard" {
			spec.Racers[len(spec.Racers)-1].Bot = id
		}
	}
	return spec
}

func (s *site) follow(n *node, spec match.Spec) (live *referee.Live, release func()) {
	s.t.Helper()
	live, release, err := n.Follow(s.t.Context(), spec, func(referee.View) {})
	s.check(err)
	return live, release
}

// play makes a racer's next moves.
func (s *site) play(live *referee.Live, id string, moves ...match.Move) {
	s.t.Helper()
	for _, m := range moves {
		_, err := live.Move(s.t.Context(), id, live.Run(id).Seq()+1, m)
		s.check(err)
	}
}

func (s *site) result(spec match.Spec) match.Result {
	s.t.Helper()
	result, err := s.b.Result(s.t.Context(), spec.ID)
	s.check(err)
	return result
}

// pass lets time go by, and the nodes do all that falls due in it.
func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (s *site) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
