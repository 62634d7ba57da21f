package loadgen

import (
	"context"
	"sync"
	"time"

	"github.com/impatience-race/impatience/internal/loadgen/socket"
)

const (
	// idleStep is the longest that the loop sleeps, and so the longest it takes to
	// notice what another goroutine has put on the agenda.
	idleStep = 5 * time.Millisecond
	// maxBurst is how many clients act before the sockets are read again.
	maxBurst = 64
	// maxTroubles bounds the kinds of trouble that are counted apart.
	maxTroubles = 20
)

// crowd is every client of a run. One goroutine, in loop, does nearly all of its
// work, so the one lock is seldom contended.
type crowd struct {
	plan    Plan
	floor   bool
	sockets *socket.Set
	abort   context.CancelCauseFunc
	dialing context.Context
	dialers sync.WaitGroup

	mu      sync.Mutex
	clock   clock
	agenda  agenda
	clients []*client
	rooms   []*room
	topic   string // the leaderboard that is watched
	scratch []byte

	racers    int
	connected int
	started   int // racers who have had a board
	leaving   bool
	stopped   bool

	window              window
	ordinary, big, duel tally
	lateness, starts    samples
	boardUpdates        samples
	boardChangedAt      instant
	cut                 int
	cutAt               instant
	resumes             samples
	troubles            map[string]int
	lately              pulse
}

// pulse is what has happened since the last progress line.
type pulse struct {
	acks  int
	worst time.Duration
}

// loop has clients act on time and hear what arrives, until the crowd is stopped.
func (c *crowd) loop() {
	for {
		next, ok := c.turn()
		if !ok {
			return
		}
		c.sockets.Wait(c.clock.began.Add(next))
	}
}

func (c *crowd) turn() (next instant, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.clock.now()
	idle := now - now%idleStep + idleStep
	if c.leaving {
		return idle, !c.stopped
	}
	for i := 0; i < maxBurst && c.agenda[0].at <= now; i++ {
		c.agenda[0].client.act(now)
		now = c.clock.now()
	}
	return min(c.agenda[0].at, idle), true
}

// onGrain rounds t up to the plan's grain, so that one wake-up serves several clients.
func (c *crowd) onGrain(t instant) instant {
	if grain := c.plan.Grain; grain > 0 {
		return t + (grain-t%grain)%grain
	}
	return t
}

func (c *crowd) trouble(what string) {
	if c.troubles[what] == 0 && len(c.troubles) >= maxTroubles {
		what = "others"
	}
	c.troubles[what]++
}

// locked calls f with the lock held.
func (c *crowd) locked(f func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	f()
}

// cutAll drops every socket, as a proxy that restarts does.
func (c *crowd) cutAll() {
	c.cutAt = c.clock.now()
	for _, k := range c.clients {
		if k.conn != nil {
			c.cut++
			k.wasCut = true
			k.retry()
			k.hangUp()
		}
	}
}

// leave has the racers resign and go, so that the site is not left to run their
// races to the time limit. The server closes their sockets.
func (c *crowd) leave() {
	c.leaving = true
	for _, k := range c.clients {
		if k.racer != nil && k.admitted && !c.floor {
			k.conn.Send([]byte(`{"type":"leave"}`))
		} else {
			k.hangUp()
		}
	}
}

func (c *crowd) stop() {
	c.stopped = true
	for _, k := range c.clients {
		k.hangUp()
	}
}

func (c *crowd) unanswered() (n int) {
	for _, t := range []*tally{&c.ordinary, &c.big, &c.duel} {
		n += t.moves - t.acked
	}
	return n
}
