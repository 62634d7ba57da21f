package redisstore

import (
	"context"
	"sync"
	"time"
)

const (
	clockEvery = time.Second
	// maxDrift is how far this machine's clock may gain on Redis's between readings.
	maxDrift = 200 * time.Microsecond
)

// clock estimates Redis's time as an offset from the monotonic clock.
type clock struct {
	start time.Time

	mu      sync.Mutex
	atStart time.Time     // Redis's time at start, erring early
	lead    time.Duration // on Redis's time; zero except after AdvanceClock
	latest  int64         // the latest result of now
}

func newClock() *clock { return &clock{start: time.Now()} }

// observe records that Redis's clock showed reading at some moment between
// asked and answered. An estimate that agrees with that is kept, since it may
// come from a quicker round trip.
func (c *clock) observe(reading, asked, answered time.Time) {
	earliest, latest := reading.Add(c.start.Sub(answered)), reading.Add(c.start.Sub(asked))
	c.mu.Lock()
	defer c.mu.Unlock()
	c.atStart = c.atStart.Add(-maxDrift)
	if c.atStart.Before(earliest) || c.atStart.After(latest) {
		c.atStart = earliest
	}
}

// now returns the estimate in Unix milliseconds. If Redis's clock has stepped
// back, it stands still until that catches up.
func (c *clock) now() int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.latest = max(c.latest, c.atStart.Add(time.Since(c.start)+c.lead).UnixMilli())
	return c.latest
}

// Now implements [store.Store]. The scripts that stamp a log take it as their
// earliest time, so it does not lead their stamps even if a clock jumps.
func (s *Store) Now() time.Time { return time.UnixMilli(s.clock.now()) }

// AdvanceClock puts this node's clock forward to t, if it is behind, for tests that run
// at another date. Logs follow it. Expiry stays with Redis's own clock, which
// cannot be set.
func (s *Store) AdvanceClock(t time.Time) {
	c := s.clock
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lead = max(c.lead, t.Sub(c.atStart)-time.Since(c.start))
}

func (s *Store) readClock(ctx context.Context) error {
	asked := time.Now()
	micros, err := s.run(ctx, timeScript, []string{layoutKey}).Int64()
	if err == nil {
		s.clock.observe(time.UnixMicro(micros), asked, time.Now())
	}
	return err
}

// syncClock keeps the clock set. As the one regular caller, it also logs when
// Redis goes away and when it returns.
func (s *Store) syncClock(ctx context.Context) {
	tick := time.NewTicker(clockEvery)
	defer tick.Stop()
	var away bool
	for {
		select {
		case <-tick.C:
		case <-ctx.Done():
			return
		}
		err := s.readClock(ctx)
		switch {
		case ctx.Err() != nil:
			return
		case err != nil && !away:
			s.log.Warn("Redis is away", "error", err)
		case err == nil && away:
			s.log.Info("Redis is back")
		}
		away = err != nil
	}
}
