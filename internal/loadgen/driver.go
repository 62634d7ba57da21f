package loadgen

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"
)

// With the plan's own durations, these timeouts bound a run.
const (
	joinTimeout   = time.Minute
	startTimeout  = 2 * time.Minute // a countdown takes up to one
	ackTimeout    = 5 * time.Second
	resumeTimeout = time.Minute
	leaveTimeout  = 10 * time.Second

	// progressGrace is time for the last measured moves to reach their rivals.
	progressGrace = 500 * time.Millisecond
	pollInterval  = 20 * time.Millisecond
)

var errTimedOut = errors.New("gave up waiting")

// driver takes a generator through the stages of a run: connect, start, warm up, measure and leave.
type driver struct {
	*generator
	site  site
	meter *meter
	stage string // guarded by the generator's lock

	idle, before, after readings // before connecting, and at each end of the window
}

func (d *driver) run(ctx context.Context) error {
	if err := d.join(ctx, d.site); err != nil {
		return err
	}
	d.site.http.CloseIdleConnections()
	notReady := func(r *room) bool { return !r.othersReady && !d.isFloor }
	err := d.await(ctx, joinTimeout, func() bool { return d.connected == len(d.clients) && !slices.ContainsFunc(d.rooms, notReady) })
	if err != nil {
		return d.explainTimeout(err, "every client to be let in")
	}

	d.locked(func() { d.stage, err = "starting", d.start() })
	if err != nil {
		return err
	}
	if err := d.await(ctx, d.plan.Ramp+startTimeout, func() bool { return d.started == d.racers }); err != nil {
		return d.explainTimeout(err, "every race to start")
	}
	d.locked(func() { d.stage = "warming up" })
	if err := sleep(ctx, d.plan.Warmup); err != nil {
		return err
	}
	return d.measure(ctx)
}

// start schedules each host's ready message, which starts its race, evenly over the ramp.
// The floor server has no rooms, so there every racer begins at once.
func (d *driver) start() error {
	now := d.clock.now()
	if d.isFloor {
		const raceID, endless = "00000000-0000-0000-0000-000000000000", 1 << 30
		s, err := newScript(raceID, d.plan.Game.Deal(1).Position())
		if err != nil {
			return err
		}
		for _, c := range d.clients {
			c.beginRun(s, endless, now)
			c.act(now)
		}
		return nil
	}
	for i, r := range d.rooms {
		host := r.racers[0]
		host.racer.readyAt = now + d.plan.Ramp/time.Duration(len(d.rooms))*time.Duration(i)
		d.schedule.set(host, now)
	}
	return nil
}

// measure runs the measured window, then keeps up the load until the window's moves are acknowledged.
func (d *driver) measure(ctx context.Context) error {
	d.before, _, _ = d.meter.read(ctx) // the report says what could not be read
	d.locked(func() {
		now := d.clock.now()
		d.stage, d.window = "measuring", window{now, now + d.plan.Duration}
		if d.plan.Cut {
			d.cutAll()
		}
	})
	err := sleep(ctx, d.window.to-d.clock.now())
	d.locked(func() { d.stage, d.window.to = "finishing", min(d.window.to, d.clock.now()) })
	d.after, _, _ = d.meter.read(ctx)

	if err == nil {
		err = d.await(ctx, resumeTimeout, func() bool { return d.resumeDelays.count == d.cut })
	}
	// These waits are short, and without them an interrupted run would seem to have lost moves.
	ctx = context.WithoutCancel(ctx)
	_ = sleep(ctx, progressGrace)
	_ = d.await(ctx, ackTimeout, func() bool { return d.unackedMoves() == 0 })
	if errors.Is(err, errTimedOut) {
		return nil // the report counts those who did not resume
	}
	return err
}

// shutDown ends the run, wherever it has got to.
func (d *driver) shutDown() {
	d.abort(nil)
	d.locked(func() {
		now := d.clock.now()
		for _, c := range d.clients {
			if c.racer != nil {
				c.recordUnacked(now)
			}
		}
		d.leave()
	})
	d.dialers.Wait()
	_ = d.await(context.Background(), leaveTimeout, func() bool { return d.connected == 0 })
	d.locked(d.stop)
}

// await polls done, with the lock held, until it returns true.
func (d *driver) await(ctx context.Context, timeout time.Duration, done func() bool) error {
	for deadline := d.clock.now() + timeout; d.clock.now() < deadline; {
		var ok bool
		d.locked(func() { ok = done() })
		if ok {
			return nil
		}
		if err := sleep(ctx, pollInterval); err != nil {
			return err
		}
	}
	return errTimedOut
}

// explainTimeout adds to a timeout what was awaited and how far the run had got.
func (d *driver) explainTimeout(err error, what string) error {
	if errors.Is(err, errTimedOut) {
		d.locked(func() {
			err = fmt.Errorf("%w for %s: %d of %d sockets are in, and %d of %d racers have a board; errors: %q",
				err, what, d.connected, len(d.clients), d.started, d.racers, slices.Sorted(maps.Keys(d.errorCounts)))
		})
	}
	return err
}
