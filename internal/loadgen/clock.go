package loadgen

import (
	"math"
	"time"
)

// instant is a time, counted from the start of the run.
type instant = time.Duration

const never instant = math.MaxInt64

// clock is the generator's time, and how the server's stands to it.
type clock struct {
	began time.Time
	// serverBegan is the server's time at instant zero, judged from the quickest heartbeat.
	serverBegan time.Time
	quickest    time.Duration
}

func newClock() clock {
	now := time.Now()
	return clock{began: now, serverBegan: now, quickest: never}
}

func (c *clock) now() instant { return time.Since(c.began) }

// learn takes a heartbeat: when it left and came back, and the server's time between.
func (c *clock) learn(sent, answered instant, serverMs int64) {
	if trip := answered - sent; trip < c.quickest {
		const rounding = time.Millisecond / 2 // the server rounds down
		c.quickest, c.serverBegan = trip, time.UnixMilli(serverMs).Add(rounding-sent-trip/2)
	}
}

func (c *clock) fromServer(ms int64) instant { return time.UnixMilli(ms).Sub(c.serverBegan) }

// window is the part of the run that is measured.
type window struct{ from, to instant }

func (w window) holds(t instant) bool { return w.from <= t && t < w.to }
