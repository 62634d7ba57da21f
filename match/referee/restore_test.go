package referee_test

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/internal/deal/solverqueue"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/testkit/telemetrytest"
	"github.com/impatience-race/impatience/match"
	"github.com/impatience-race/impatience/match/referee"
)

// replicated is a store that says when it has failed over.
type replicated struct {
	store.Store
	failovers atomic.Int64
}

func (r *replicated) Placement(context.Context) (string, error) {
	return strings.Repeat("x", 1+int(r.failovers.Load())), nil
}

func TestARaceThatAFailoverMayHaveLostIsCountedAgainBeforeTheNextIsRated(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, st := &site{t: t}, &replicated{Store: testbed.Embedded(t)}
		n := &node{Referee: referee.New(referee.Config{
			Store: st, Solver: solverqueue.New(), Telemetry: telemetrytest.New().Telemetry,
			Rate:  func(ctx context.Context, r *match.Result) error { return s.feed("rate").Apply(ctx, *r) },
			Feeds: []referee.Feed{s.feed("count")},
		})}
		ctx, stop := context.WithCancel(t.Context())
		var running sync.WaitGroup
		running.Go(func() { n.Run(ctx) })
		defer running.Wait()
		defer stop()
		race := func(racers ...string) string {
			pass(10 * time.Millisecond) // far less than the wait between two looks for a failover
			s.fed = nil
			spec := newSpec(racers...)
			spec.ID, spec.Rated = uuid.NewString(), true
			live, release := s.follow(n, spec)
			defer release()
			for _, id := range racers {
				s.play(live, id, resign)
			}
			synctest.Wait()
			return s.feeds()
		}

		race("ann", "bo")
		equal(t, "with no failover", race("bo", "cy"), "rate count")
		st.failovers.Add(1)
		equal(t, "other people's race", race("di", "ed"), "rate count")
		equal(t, "a race of someone who has just had one", race("ann", "flo"), "count rate count")
	})
}

// stepped is a store whose clock stepped at one moment.
type stepped struct {
	store.Store
	at time.Time
}

func (s stepped) SteppedDuring(from, to time.Time) bool { return !s.at.Before(from) && !s.at.After(to) }

func TestOnlyARunAcrossAStepOfTheClockIsUnranked(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := &site{t: t}
		s.b = s.start(stepped{testbed.Embedded(t), time.Now().Add(20 * time.Second)})
		spec := newSpec("ann", "bo")
		live, release := s.follow(s.b, spec)
		defer release()
		for _, id := range []string{"ann", "bo"} {
			pass(15 * time.Second)
			s.play(live, id, solution...)
		}
		pass(time.Second)
		standings := s.result(spec).Standings
		equal(t, "the clear before it", spec.Unranked(standings[0]), "")
		equal(t, "the clear after it", spec.Unranked(standings[1]), match.UnrankedClockStep)
	})
}

// unreadable is the store of a node that dies as it goes to read a log.
type unreadable struct{ store.Store }

func (unreadable) ReadLog(context.Context, string, int) (store.Page, error) {
	return store.Page{}, testbed.ErrAway
}

func TestANodeThatOnlyBeginsToFollowAHalfEndedRaceDoesNotPutItOff(t *testing.T) {
	inFakeTime(t, func(s *site) {
		spec := newSpec("ann")
		var keepFailing func() error
		keepFailing = func() error { s.failing = keepFailing; return testbed.ErrAway }
		s.failing = keepFailing
		live, _ := s.follow(s.a, spec)
		s.play(live, "ann", resign)
		synctest.Wait()
		s.a.stop()
		s.fed, s.failing = nil, nil

		doomed := s.start(unreadable{s.b.store})
		_, _, err := doomed.Follow(s.t.Context(), spec, func(referee.View) {})
		equal(s.t, "following fails", err != nil, true)
		doomed.stop()
		pass(4 * time.Second)
		equal(s.t, "the feeds", s.feeds(), "first second third")
	})
}
