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
	if plan.JoinCode != "" && plan.Metrics == "" && !isFloor {
		if _, m.token, err = s.newPlayer(ctx, plan.JoinCode); err != nil {
			return nil, err
		}
	}
	idle, serverErr, redisErr := m.read(ctx)
	if plan.Metrics == "" {
		serverErr = nil // a site may well keep its metrics to itself
	}
	if err := errors.Join(serverErr, redisErr); err != nil {
		return nil, err
	}

	running, abort := context.WithCancelCause(ctx)
	defer abort(nil)
	g := &generator{
		plan: plan, isFloor: isFloor, abort: abort, dialing: running,
		clock: newClock(), window: window{never, never}, errorCounts: map[string]int{},
	}
	g.sockets, err = socket.NewSet(&g.mu)
	if err != nil {
		return nil, fmt.Errorf("creating the socket poller: %w", err)
	}
	defer g.sockets.Close()
	g.createRooms()
	d := &driver{generator: g, site: s, meter: m, idle: idle, stage: "connecting"}
	var background sync.WaitGroup
	background.Go(g.loop)
	background.Go(func() { d.printProgress(running, progress) })

	err = d.run(running)
	interrupted := ctx.Err() != nil
	d.shutDown()
	background.Wait()
	d.deleteDuellists(context.WithoutCancel(ctx))
	if err != nil && !interrupted {
		return nil, withAdvice(err)
	}
	return d.report(interrupted), nil
}

// printProgress writes the progress line until ctx ends.
func (d *driver) printProgress(ctx context.Context, w io.Writer) {
	for last := d.clock.now(); sleep(ctx, time.Second) == nil; {
		var line string
		d.locked(func() {
			now, errorCount := d.clock.now(), 0
			for _, n := range d.errorCounts {
				errorCount += n
			}
			line = fmt.Sprintf("%4.0fs  %-10s  %d/%d sockets  %.0f moves/s  slowest ack %.1f ms  %d errors", now.Seconds(), d.stage,
				d.connected, d.plan.sockets(), float64(d.recent.acks)/(now-last).Seconds(), millis(d.recent.worst), errorCount)
			last, d.recent = now, recentAcks{}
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
