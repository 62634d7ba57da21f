package rooms_test

import (
	"fmt"
	"testing"
	"time"
)

func TestAStreamOfLearnersHoldsAStartForAMinuteAtMost(t *testing.T) {
	e := newEvening(true, 100)
	e.arrive(t, "A B")
	for i := 0; e.races == 0; i++ {
		id := fmt.Sprint("learner", i)
		must(t, e.Reserve(id, id, e.now))
		e.AwaitLearner(id, e.now)
		must(t, e.join(id, false))
		e.pass(5 * time.Second)
		if waited := e.now.Sub(dawn); (e.races == 1) != (waited == time.Minute) {
			t.Fatalf("%d races after %v", e.races, waited)
		}
	}
}

func TestASeatHeldForSomeoneWhoNeverComesDelaysNobodyForLong(t *testing.T) {
	e := newEvening(true, 2)
	e.arrive(t, "A")
	must(t, e.Reserve("b", "b", e.now))
	if at, _ := e.NextStart(e.now); at.Sub(e.now) != 8*time.Second {
		t.Errorf("a full room starts in %v", at.Sub(e.now))
	}
}

func TestQueueingCanBeTakenBack(t *testing.T) {
	for name, c := range map[string]struct {
		then  func(*evening) error
		ready bool
	}{
		"kept":          {func(*evening) error { return nil }, true},
		"not ready":     {func(e *evening) error { return e.SetReady("c", false, e.now) }, false},
		"just watching": {func(e *evening) error { return e.WantSeat("c", false) }, false},
	} {
		e := newEvening(true, 8)
		e.arrive(t, "A B")
		e.pass(10 * time.Second)
		e.arrive(t, "C")
		must(t, c.then(e))
		e.conclude()
		e.Normalize(e.now)
		if got := e.Member("c").Ready(); got != c.ready {
			t.Errorf("%s: ready is %v after the race", name, got)
		}
	}
}
