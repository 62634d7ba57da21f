package loadgen

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/impatience-race/impatience/internal/loadgen/socket"
)

// Run carries out a plan that has passed [Plan.Check], writing a line to progress
// each second. If ctx ends first, it reports what it has measured so far.
func Run(ctx context.Context, plan Plan, progress io.Writer) (*Report, error) {
	if err := checkFileLimit(plan.sockets()); err != nil {
		return nil, err
	}
	s := newSite(plan.Site)
	defer s.http.CloseIdleConnections()
	isFloor, err := s.probe(ctx)
	if err != nil {
		return nil, err
	}
	if isFloor && plan.sockets() > plan.Racers {
		return nil, errors.New("the floor has no rooms or leaderboards, so it takes neither --big-room nor --rated")
	}
	m, err := newMeter(s, plan)
	if err != nil {
		return nil, err
	}
	defer m.close()
	idle, serverErr, redisErr := m.read(ctx)
	if plan.Metrics == "" {
		serverErr = nil // a site may well keep its metrics to itself
	}
	if err := errors.Join(serverErr, redisErr); err != nil {
		return nil, err
	}

	running, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	c := &crowd{
		plan: plan, floor: isFloor, abort: abort, dialing: running,
		clock: newClock(), window: window{never, never}, troubles: map[string]int{},
	}
	if c.sockets, err = socket.NewSet(&c.mu); err != nil {
		return nil, err
	}
	defer c.sockets.Close()
	c.layOut()
	d := &director{crowd: c, site: s, meter: m, idle: idle, stage: "connecting"}
	var background sync.WaitGroup
	background.Go(c.loop)
	background.Go(func() { d.narrate(running, progress) })

	err = d.direct(running)
	interrupted := ctx.Err() != nil
	d.disperse()
	background.Wait()
	if err != nil && !interrupted {
		return nil, advise(err)
	}
	return d.report(interrupted), nil
}

// narrate writes the progress line until ctx ends.
func (d *director) narrate(ctx context.Context, w io.Writer) {
	for last := d.clock.now(); sleep(ctx, time.Second) == nil; {
		var line string
		d.locked(func() {
			now, troubles := d.clock.now(), 0
			for _, n := range d.troubles {
				troubles += n
			}
			line = fmt.Sprintf("%4.0fs  %-10s  %d/%d sockets  %.0f moves/s  slowest ack %.1f ms  %d errors", now.Seconds(), d.stage,
				d.connected, d.plan.sockets(), float64(d.lately.acks)/(now-last).Seconds(), millis(d.lately.worst), troubles)
			last, d.lately = now, pulse{}
		})
		fmt.Fprintln(w, line)
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}
