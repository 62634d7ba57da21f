package loadgen

import (
	"math"
	"time"
)

// instant is a time, counted from the start of the run.
type instant = time.Duration

const never instant = math.MaxInt64

// clock is the generator's time, and its estimate of the server's.
type clock struct {
	began time.Time
	// serverBegan is the server's time at instant zero, estimated from the fastest ping.
	serverBegan   time.Time
	bestRoundTrip time.Duration
}

func newClock() clock {
	now := time.Now()
	return clock{began: now, serverBegan: now, bestRoundTrip: never}
}

func (c *clock) now() instant { return time.Since(c.began) }

// observePing improves the estimate from a ping: when it was sent and answered, and the server's time in the pong.
func (c *clock) observePing(sent, answered instant, serverMs int64) {
	if trip := answered - sent; trip < c.bestRoundTrip {
		const rounding = time.Millisecond / 2 // the server rounds down
		c.bestRoundTrip, c.serverBegan = trip, time.UnixMilli(serverMs).Add(rounding-sent-trip/2)
	}
}

func (c *clock) fromServer(ms int64) instant { return time.UnixMilli(ms).Sub(c.serverBegan) }

// window is the part of the run that is measured.
type window struct{ from, to instant }

func (w window) contains(t instant) bool { return w.from <= t && t < w.to }
