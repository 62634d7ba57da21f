package rooms_test

import (
	"testing"
	"time"

	"github.com/impatience-race/impatience/match"
)

// finishedFirst returns a room where a has just cleared against bots, with b waiting.
func finishedFirst(t *testing.T) *evening {
	t.Helper()
	e := newEvening(true, 8)
	must(t, e.Reserve("a", "a", e.now))
	must(t, e.join("a", false))
	e.pass(8 * time.Second)
	e.pass(time.Minute)
	must(t, e.Reserve("b", "b", e.now))
	must(t, e.join("b", false))
	cleared := match.Standing{Racer: e.Race.Spec.Racers[0], Place: 1, State: match.Cleared, Moves: 26}
	e.Conclude(match.Result{Spec: e.Race.Spec, EndedAt: e.now, Standings: []match.Standing{cleared}})
	e.pass(0)
	return e
}

func TestWhoRacesAfterSomeoneFinishesFirst(t *testing.T) {
	for name, c := range map[string]struct {
		then   func(*evening)
		after  time.Duration
		racers []string
	}{
		"they do nothing":  {func(*evening) {}, 20 * time.Second, []string{"a", "b"}},
		"they say ready":   {func(e *evening) { must(t, e.SetReady("a", true, e.now)) }, time.Second, []string{"a", "b"}},
		"they cancel":      {func(e *evening) { must(t, e.SetReady("a", false, e.now)) }, 20 * time.Second, []string{"b"}},
		"they go offline":  {func(e *evening) { e.goOffline("a", 0) }, 8 * time.Second, []string{"b"}},
		"the rival leaves": {func(e *evening) { e.Leave("b", e.now) }, time.Minute, nil},
	} {
		e := finishedFirst(t)
		c.then(e)
		from := e.now
		var racers []string
		for racers == nil && e.now.Sub(from) < time.Minute {
			e.pass(time.Second)
			if e.races == 2 {
				racers = e.Race.Spec.PlayerIDs()
			}
		}
		same(t, name, []any{e.now.Sub(from), racers}, []any{c.after, c.racers})
	}
}

func TestSomeoneDraftedLosesNothingUnlessTheyTakePart(t *testing.T) {
	for name, c := range map[string]struct {
		saidReady bool
		moves     int
		absent    bool
	}{
		"never moved": {absent: true},
		"moved":       {moves: 1},
		"said ready":  {saidReady: true},
	} {
		e := finishedFirst(t)
		if c.saidReady {
			must(t, e.SetReady("a", true, e.now))
		}
		e.pass(20 * time.Second)
		e.pass(time.Minute)
		run := match.Standing{Racer: e.Race.Spec.Racers[0], State: match.TimedOut, Moves: c.moves}
		result := match.Result{Spec: e.Race.Spec, EndedAt: e.now, Standings: []match.Standing{run}}
		e.MarkAbsent(&result)
		same(t, name, result.Standings[0].Absent, c.absent)
		e.Conclude(result)
		same(t, name+", drafted afterwards", e.Member("a").Drafted, false)
	}
}
