// Package steady makes a clock that runs on evenly out of one that can be set.
//
// A [Clock] follows a source, such as Redis's clock or the wall clock. When the source
// steps, the Clock does not: it runs on at the monotonic clock's pace, and the difference
// becomes its lead. It never gives up a lead, since time would have to stand still.
// It does catch up with a source that stays ahead.
package steady

import (
	"log/slog"
	"slices"
	"sync"
	"time"
)

const (
	// tolerance is the largest change that is drift, and not a step.
	tolerance = 500 * time.Millisecond
	// patience is how long a source must stay ahead to be believed.
	patience = 10 * time.Second
	// maxDrift is how far this machine's clock may gain on the source between readings.
	maxDrift = 200 * time.Microsecond
	// maxSteps is how many steps are remembered.
	maxSteps = 64
)

// Clock is safe for concurrent use, once it has observed its source.
type Clock struct {
	log   *slog.Logger
	start time.Time

	mu sync.Mutex
	// The source's time at start was source, or up to slack later.
	source    time.Time
	slack     time.Duration
	lead      time.Duration // on the source; negative while waiting to believe it
	latest    time.Time     // the latest result of now
	checkedAt time.Time     // the latest time at which the source had not stepped
	steppedAt time.Time     // on the monotonic clock
	steps     []span
}

// span is when a step may have happened.
type span struct{ from, to time.Time }

// New returns a Clock that logs its source's steps.
func New(log *slog.Logger) *Clock { return &Clock{log: log, start: time.Now()} }

// Observe records that the source showed reading at some moment between asked and answered.
func (c *Clock) Observe(reading, asked, answered time.Time) {
	earliest, latest := reading.Add(c.start.Sub(answered)), reading.Add(c.start.Sub(asked))
	slack := latest.Sub(earliest)
	c.mu.Lock()
	defer c.mu.Unlock()
	estimate := c.source.Add(-maxDrift)
	switch {
	case c.source.IsZero():
		c.source, c.slack = earliest, slack
	case earliest.Sub(estimate) > c.slack+tolerance || estimate.Sub(latest) > tolerance:
		if slack > tolerance {
			return // too slow a reading to measure a step by
		}
		c.step(earliest.Sub(c.source))
		c.slack = slack
	case estimate.Before(earliest) || estimate.After(latest):
		c.source, c.slack = earliest, slack
	default: // the estimate may come from a quicker round trip
		c.source, c.slack = estimate, latest.Sub(estimate)
	}
	if c.lead < 0 && time.Since(c.steppedAt) >= patience {
		c.lead = 0
		c.remember()
	}
	c.checkedAt = c.now()
}

// step moves the source, and leaves the time as it is.
func (c *Clock) step(by time.Duration) {
	c.source, c.lead = c.source.Add(by), c.lead-by
	if c.lead.Abs() < tolerance {
		c.lead = 0 // it has stepped back to where it was
	}
	if c.steppedAt.IsZero() || time.Since(c.steppedAt) > patience {
		c.log.Warn("the store's clock has stepped: time runs on, and runs under way are unranked. Check that machine's time service",
			"by", by.Round(100*time.Millisecond))
	}
	c.steppedAt = time.Now()
	c.remember()
}

func (c *Clock) remember() {
	c.steps = append(c.steps[max(len(c.steps)-maxSteps+1, 0):], span{c.checkedAt, c.now()})
}

// Now returns the time, in whole milliseconds. It never runs backwards.
func (c *Clock) Now() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.now()
}

func (c *Clock) now() time.Time {
	if t := c.source.Add(time.Since(c.start) + c.lead); t.After(c.latest) {
		c.latest = time.UnixMilli(t.UnixMilli())
	}
	return c.latest
}

// SteppedDuring reports whether the source may have stepped between two times of this Clock.
func (c *Clock) SteppedDuring(from, to time.Time) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.ContainsFunc(c.steps, func(s span) bool { return !s.to.Before(from) && !s.from.After(to) })
}

// Lead returns how far the Clock is ahead of its source.
func (c *Clock) Lead() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.lead
}

// AdvanceTo puts the Clock forward to t, if it is behind. That is not a step.
func (c *Clock) AdvanceTo(t time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lead = max(c.lead, t.Sub(c.source)-time.Since(c.start))
}
