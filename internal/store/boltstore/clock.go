package boltstore

import "time"

// Now implements [store.Store]. It follows the wall clock, but for its steps.
func (s *Store) Now() time.Time {
	asked := time.Now()
	s.clock.Observe(time.Now().Round(0), asked, time.Now())
	return s.clock.Now()
}

// SteppedDuring implements [store.Store].
func (s *Store) SteppedDuring(from, to time.Time) bool { return s.clock.SteppedDuring(from, to) }

// AdvanceClock puts the clock forward to t, if it is behind, for tests that run at another date.
func (s *Store) AdvanceClock(t time.Time) { s.clock.AdvanceTo(t) }
