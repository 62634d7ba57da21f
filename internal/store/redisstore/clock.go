package redisstore

import (
	"context"
	"time"
)

const (
	clockEvery = time.Second
	// leadKey tells a node that starts how far the others' time is ahead of Redis's, since
	// that stepped back. It lasts for leadTTL after the last of them has stopped.
	leadKey = keyPrefix + "lead"
	leadTTL = time.Minute
)

// Now implements [store.Store]. The scripts that stamp a log take it as their
// earliest time, so it does not lead their stamps even if a clock jumps.
func (s *Store) Now() time.Time { return s.clock.Now() }

// SteppedDuring implements [store.Store].
func (s *Store) SteppedDuring(from, to time.Time) bool { return s.clock.SteppedDuring(from, to) }

// AdvanceClock puts this node's clock forward to t, if it is behind, for tests that run
// at another date. Logs follow it. Expiry stays with Redis's own clock, which
// cannot be set.
func (s *Store) AdvanceClock(t time.Time) { s.clock.AdvanceTo(t) }

// setClock takes the first reading of Redis's clock, and joins the other nodes' lead on it.
func (s *Store) setClock(ctx context.Context) error {
	lead, err := s.run(ctx, leadScript, []string{leadKey}).Int64()
	if err != nil {
		return err
	}
	if err := s.readClock(ctx); err != nil {
		return err
	}
	s.clock.AdvanceTo(s.Now().Add(time.Duration(lead) * time.Millisecond))
	return nil
}

func (s *Store) readClock(ctx context.Context) error {
	asked := time.Now()
	micros, err := s.run(ctx, timeScript, []string{layoutKey}).Int64()
	if err == nil {
		s.clock.Observe(time.UnixMicro(micros), asked, time.Now())
	}
	return err
}

// syncClock keeps the clock set. As the one regular caller, it also logs when
// Redis goes away and when it returns.
func (s *Store) syncClock(ctx context.Context) {
	tick := time.NewTicker(clockEvery)
	defer tick.Stop()
	var away bool
	var shared int64 // the lead that this node last stored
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
		if lead := max(s.clock.Lead().Milliseconds(), 0); lead > 0 || shared > 0 {
			_ = s.run(ctx, leadScript, []string{leadKey}, lead, leadTTL.Milliseconds()) // it is stored again in a second, or expires
			shared = lead
		}
	}
}
