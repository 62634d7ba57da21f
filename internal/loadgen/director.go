package loadgen

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"
)

// How long each wait may last. With the plan's own times, they bound a run.
const (
	admitPatience  = time.Minute
	startPatience  = 2 * time.Minute // a countdown takes up to one
	ackPatience    = 5 * time.Second
	resumePatience = time.Minute
	leavePatience  = 10 * time.Second

	// progressGrace lets the window's last moves reach their rivals.
	progressGrace = 500 * time.Millisecond
	checkEvery    = 20 * time.Millisecond
)

var errImpatient = errors.New("gave up waiting")

// director takes a crowd through the stages of a run.
type director struct {
	*crowd
	site  site
	meter *meter
	stage string // under the crowd's lock

	idle, before, after readings
}

func (d *director) direct(ctx context.Context) error {
	if err := d.join(ctx, d.site); err != nil {
		return err
	}
	d.site.http.CloseIdleConnections()
	unprimed := func(r *room) bool { return !r.primed && !d.floor }
	err := d.await(ctx, admitPatience, func() bool { return d.connected == len(d.clients) && !slices.ContainsFunc(d.rooms, unprimed) })
	if err != nil {
		return d.stuck(err, "every client to be let in")
	}

	d.locked(func() { d.stage, err = "starting", d.start() })
	if err != nil {
		return err
	}
	if err := d.await(ctx, d.plan.Ramp+startPatience, func() bool { return d.started == d.racers }); err != nil {
		return d.stuck(err, "every race to start")
	}
	d.locked(func() { d.stage = "warming up" })
	if err := sleep(ctx, d.plan.Warmup); err != nil {
		return err
	}
	return d.measure(ctx)
}

// start spreads the hosts' readiness over the ramp. A floor deals nothing, so its racers begin at once.
func (d *director) start() error {
	now := d.clock.now()
	if d.floor {
		const raceID, endless = "00000000-0000-0000-0000-000000000000", 1 << 30
		s, err := newScript(raceID, d.plan.Game.Deal(1).Position())
		if err != nil {
			return err
		}
		for _, k := range d.clients {
			k.begin(s, endless, now)
			k.act(now)
		}
		return nil
	}
	for i, r := range d.rooms {
		host := r.racers[0]
		host.racer.readyAt = now + d.plan.Ramp/time.Duration(len(d.rooms))*time.Duration(i)
		d.agenda.set(host, now)
	}
	return nil
}

// measure opens the window, and keeps the load on after it until its moves are answered.
func (d *director) measure(ctx context.Context) error {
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
		err = d.await(ctx, resumePatience, func() bool { return d.resumes.count == d.cut })
	}
	// These waits are short, and without them an interrupted run would seem to have lost moves.
	ctx = context.WithoutCancel(ctx)
	_ = sleep(ctx, progressGrace)
	_ = d.await(ctx, ackPatience, func() bool { return d.unanswered() == 0 })
	if errors.Is(err, errImpatient) {
		return nil // the report counts those who did not resume
	}
	return err
}

// disperse ends the run, wherever it has got to.
func (d *director) disperse() {
	d.abort(nil)
	d.locked(func() {
		now := d.clock.now()
		for _, k := range d.clients {
			if k.racer != nil {
				k.writeOff(now)
			}
		}
		d.leave()
	})
	d.dialers.Wait()
	_ = d.await(context.Background(), leavePatience, func() bool { return d.connected == 0 })
	d.locked(d.stop)
}

// await waits until done, which is called with the lock held.
func (d *director) await(ctx context.Context, patience time.Duration, done func() bool) error {
	for deadline := d.clock.now() + patience; d.clock.now() < deadline; {
		var ok bool
		if d.locked(func() { ok = done() }); ok {
			return nil
		}
		if err := sleep(ctx, checkEvery); err != nil {
			return err
		}
	}
	return errImpatient
}

// stuck says how far a run had got when a wait ran out.
func (d *director) stuck(err error, what string) error {
	if errors.Is(err, errImpatient) {
		d.locked(func() {
			err = fmt.Errorf("%w for %s: %d of %d sockets are in, and %d of %d racers have a board; errors: %q",
				err, what, d.connected, len(d.clients), d.started, d.racers, slices.Sorted(maps.Keys(d.troubles)))
		})
	}
	return err
}
