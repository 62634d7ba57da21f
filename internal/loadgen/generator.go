package loadgen

import (
	"context"
	"sync"
	"time"

	"github.com/impatience-race/impatience/internal/loadgen/socket"
)

const (
	// maxSleep is the longest that the loop sleeps, and so the longest it takes to
	// notice what another goroutine has put on the schedule.
	maxSleep = 5 * time.Millisecond
	// maxBurst is how many clients act before the sockets are read again.
	maxBurst = 64
	// maxErrorKinds is how many different errors are counted separately.
	maxErrorKinds = 20
)

// generator holds the clients of a run and what they have measured. One goroutine, in
// loop, does nearly all of its work, so the one lock is seldom contended.
type generator struct {
	plan    Plan
	isFloor bool
	sockets *socket.Set
	abort   context.CancelCauseFunc
	dialing context.Context // ends when clients should stop reconnecting
	dialers sync.WaitGroup

	// mu guards the fields below, and every client and room.
	mu       sync.Mutex
	clock    clock
	schedule schedule
	clients  []*client
	rooms    []*room
	topic    string // the leaderboard that is watched
	buf      []byte // reused for each outgoing message

	racers    int
	connected int
	started   int // racers who have received a board
	leaving   bool
	stopped   bool

	window                  window
	ordinary, big, duel     roomStats // the rooms of --racers, --big-room and --rated
	sendDelays, startDelays samples
	leaderboardDelays       samples
	leaderboardChangedAt    instant
	cut                     int // how many sockets --cut dropped
	cutAt                   instant
	resumeDelays            samples
	errorCounts             map[string]int
	recent                  recentAcks
}

// recentAcks sums up the acks since the last progress line.
type recentAcks struct {
	acks  int
	worst time.Duration
}

// loop is the event loop: it runs the clients that are due and reads the sockets, until stop is called.
func (g *generator) loop() {
	for {
		next, ok := g.runDue()
		if !ok {
			return
		}
		g.sockets.Wait(g.clock.began.Add(next))
	}
}

// runDue runs the clients that are due. It returns when to call it again, or false once stopped.
func (g *generator) runDue() (next instant, ok bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	now := g.clock.now()
	idle := now - now%maxSleep + maxSleep
	if g.leaving {
		return idle, !g.stopped
	}
	for i := 0; i < maxBurst && g.schedule[0].at <= now; i++ {
		g.schedule[0].client.act(now)
		now = g.clock.now()
	}
	return min(g.schedule[0].at, idle), true
}

// roundUpToGrain rounds t up to a multiple of --grain, so that one wake-up serves several clients.
func (g *generator) roundUpToGrain(t instant) instant {
	if grain := g.plan.Grain; grain > 0 {
		return t + (grain-t%grain)%grain
	}
	return t
}

func (g *generator) countError(what string) {
	if g.errorCounts[what] == 0 && len(g.errorCounts) >= maxErrorKinds {
		what = "others"
	}
	g.errorCounts[what]++
}

// locked calls f with the lock held.
func (g *generator) locked(f func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	f()
}

// cutAll drops every socket, as a proxy that restarts does.
func (g *generator) cutAll() {
	g.cutAt = g.clock.now()
	for _, c := range g.clients {
		if c.conn != nil {
			g.cut++
			c.wasCut = true
			c.scheduleRedial()
			c.disconnect()
		}
	}
}

// leave makes the racers leave their rooms, so that their races do not run on
// until the time limit. The server closes their sockets.
func (g *generator) leave() {
	g.leaving = true
	for _, c := range g.clients {
		if c.racer != nil && c.joined && !g.isFloor {
			c.conn.Send([]byte(`{"type":"leave"}`))
		} else {
			c.disconnect()
		}
	}
}

func (g *generator) stop() {
	g.stopped = true
	for _, c := range g.clients {
		c.disconnect()
	}
}

func (g *generator) unackedMoves() (n int) {
	for _, s := range []*roomStats{&g.ordinary, &g.big, &g.duel} {
		n += s.moves - s.acked
	}
	return n
}
