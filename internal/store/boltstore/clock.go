package boltstore

import (
	"sync"
	"time"
)

// clock follows the wall clock forwards but never backwards. When the wall
// clock is set back it runs on at the monotonic clock's pace, ahead of it,
// because a clock that stood still would stop every countdown.
type clock struct {
	mu     sync.Mutex
	at     time.Time // the latest reading, with no monotonic part
	readAt time.Time
}

// start sets the clock going, from no earlier than the Unix millisecond saved.
func (c *clock) start(saved int64) {
	c.at, c.readAt = time.UnixMilli(saved), time.Now()
}

// advanceTo puts the clock forward to t, if it is behind.
func (c *clock) advanceTo(t time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if now := time.Now(); c.at.Add(now.Sub(c.readAt)).Before(t) {
		c.at, c.readAt = t.Round(0), now
	}
}

// now returns the time in Unix milliseconds.
func (c *clock) now() int64 {
	c.mu.Lock()
	defer c.mu.Unlock()
	t := time.Now()
	c.at, c.readAt = c.at.Add(t.Sub(c.readAt)), t
	if wall := t.Round(0); wall.After(c.at) {
		c.at = wall
	}
	return c.at.UnixMilli()
}
