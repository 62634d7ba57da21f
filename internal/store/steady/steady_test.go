package steady_test

import (
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/impatience-race/impatience/internal/store/steady"
)

const ms = time.Millisecond

// rig is a Clock whose source is skew ahead of the true time.
type rig struct {
	*steady.Clock
	t    *testing.T
	skew time.Duration
	log  strings.Builder
}

func onRig(t *testing.T, test func(*rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t}
		r.Clock = steady.New(slog.New(slog.NewTextHandler(&r.log, nil)))
		test(r)
	})
}

// read takes a reading whose reply is under way for delay.
func (r *rig) read(delay time.Duration) {
	asked := time.Now()
	time.Sleep(delay)
	r.Observe(asked.Add(r.skew), asked, time.Now())
}

// run takes a quick reading after each of so many seconds.
func (r *rig) run(seconds int) {
	for range seconds {
		time.Sleep(time.Second)
		r.read(0)
	}
}

// shows checks that the Clock is ahead of the true time by want, or by up to lag less.
func (r *rig) shows(what string, want, lag time.Duration) {
	r.t.Helper()
	if got := time.Until(r.Now()); got > want || got < want-lag {
		r.t.Errorf("%s: the clock is %v ahead, want %v to %v", what, got, want-lag, want)
	}
}

func (r *rig) logged(want int) {
	r.t.Helper()
	if got := strings.Count(r.log.String(), "\n"); got != want {
		r.t.Errorf("%d lines are logged, want %d:\n%s", got, want, &r.log)
	}
}

func TestSlowReadingsAndDriftAreNotSteps(t *testing.T) {
	onRig(t, func(r *rig) {
		r.read(1500 * ms)
		r.shows("a slow first reading", 0, 1500*ms)
		r.read(2 * ms)
		r.shows("a quicker one", 0, 2*ms)
		r.read(900 * ms)
		r.shows("a slower one", 0, 3*ms)
		for range 20 {
			r.skew -= 100 * ms
			r.run(1)
		}
		r.shows("drift", -2*time.Second, ms)
		r.logged(0)
	})
}

func TestTimeRunsOnThroughAStepBack(t *testing.T) {
	onRig(t, func(r *rig) {
		r.run(1)
		began := r.Now()
		r.run(5)
		r.skew = -15 * time.Second
		for range 21 {
			r.run(1)
			r.shows("after the step", 0, ms)
		}
		r.logged(1)
		after := func(seconds int) time.Time { return began.Add(time.Duration(seconds) * time.Second) }
		for _, c := range []struct {
			from, to int // in seconds
			want     bool
		}{{0, 4, false}, {0, 26, true}, {7, 26, false}} {
			if got := r.SteppedDuring(after(c.from), after(c.to)); got != c.want {
				r.t.Errorf("from %d s to %d s: stepped is %v", c.from, c.to, got)
			}
		}
		r.skew = 0
		r.run(20)
		r.shows("once it is set right", 0, ms)
	})
}

func TestAStepForwardIsBelievedOnlyIfItLasts(t *testing.T) {
	onRig(t, func(r *rig) {
		r.run(1)
		r.skew = time.Hour
		r.run(2)
		r.shows("an hour ahead", 0, ms)
		r.skew = 0
		r.run(20)
		r.shows("back again", 0, ms)
		r.logged(1)

		r.skew = time.Hour
		r.run(5)
		began := r.Now()
		r.run(6)
		r.shows("an hour ahead for good", time.Hour, ms)
		if !r.SteppedDuring(began, r.Now()) {
			r.t.Error("catching up was not counted as a step")
		}
		r.logged(2)
	})
}
