package loadgen

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strconv"
	"time"

	"github.com/impatience-race/impatience/internal/loadgen/socket"
)

const (
	// The browser client's backoff between attempts to connect.
	minBackoff = 400 * time.Millisecond
	maxBackoff = 8 * time.Second
	// firstFinalCode is the lowest close code after which a client does not reconnect.
	firstFinalCode      = 4500
	tooManyWatchersCode = 4004
)

// client simulates one browser tab: a racer, or a watcher of a room or of a leaderboard.
type client struct {
	*generator
	heapIndex int // in the schedule
	url       *url.URL
	token     string

	room  *room         // nil for a leaderboard's watcher
	racer *racer        // nil for any watcher
	view  *progressView // nil unless the client times its room's progress

	conn     *socket.Conn // nil while disconnected
	joined   bool         // the server has sent its first message on conn
	failures int          // failed attempts to join, in a row
	wasCut   bool         // dropped by --cut, and not yet resumed
	pingAt   instant
	dialAt   instant
}

// act does whatever is due, and schedules the client's next action.
func (c *client) act(now instant) {
	if c.dialAt <= now {
		c.dialAt = never
		c.dialers.Go(c.redial)
	}
	if c.pingAt <= now {
		c.ping(c.plan.Heartbeat)
	}
	next := min(c.dialAt, c.pingAt)
	if c.racer != nil {
		next = min(next, c.play(now))
	}
	c.schedule.set(c, next)
}

func (c *client) ping(untilNext time.Duration) {
	now := c.clock.now()
	c.buf = strconv.AppendInt(append(c.buf[:0], `{"type":"ping","t":`...), now.Microseconds(), 10)
	c.conn.Send(append(c.buf, '}'))
	c.schedulePing(now, untilNext)
}

func (c *client) schedulePing(now instant, untilNext time.Duration) {
	c.pingAt = never
	if c.plan.Heartbeat > 0 {
		c.pingAt = c.roundUpToGrain(now + untilNext)
	}
}

// dial connects the client. The caller does not hold the lock.
func (c *client) dial(ctx context.Context, u *url.URL) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	conn, err := socket.Dial(ctx, u, c.token)
	if err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.conn = conn
	// Real tabs open at all times, so the first heartbeat gets a random delay.
	c.ping(rand.N(c.plan.Heartbeat + 1))
	if c.room == nil {
		conn.Send(fmt.Appendf(nil, `{"type":"subscribe","topic":%q}`, c.topic))
	}
	c.sockets.Add(conn, c)
	if c.isFloor {
		c.markJoined()
		c.racer.canSend = true
		c.markResumed()
	}
	c.act(c.clock.now())
	return nil
}

func (c *client) redial() {
	u := *c.url
	u.RawQuery += "&resume=1"
	if err := c.dial(c.dialing, &u); err != nil && c.dialing.Err() == nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.countError("could not reconnect: " + withoutAddresses(err).Error())
		c.scheduleRedial()
	}
}

func (c *client) markJoined() {
	c.joined, c.failures = true, 0
	c.connected++
}

// markResumed records how long a client that was cut took to resume.
func (c *client) markResumed() {
	if c.wasCut {
		c.wasCut = false
		c.resumeDelays.add(c.clock.now() - c.cutAt)
	}
}

// OnDisconnect implements [socket.Listener].
func (c *client) OnDisconnect(why error) {
	closing, closed := errors.AsType[*socket.CloseError](why)
	switch {
	case c.leaving:
	case closed && closing.Code == tooManyWatchersCode:
		c.abort(errors.New("the server allows a room fewer watchers than --watchers; raise its --max-watchers"))
	case closed && closing.Code >= firstFinalCode:
		c.countError("turned away: " + why.Error())
	default:
		c.countError("connection lost: " + withoutAddresses(why).Error())
		c.scheduleRedial()
	}
	c.disconnect()
}

// scheduleRedial schedules another attempt to connect, with the browser client's backoff and jitter.
func (c *client) scheduleRedial() {
	if !c.joined {
		c.failures++
	}
	ceiling := min(minBackoff<<min(c.failures, 10), maxBackoff)
	now := c.clock.now()
	c.dialAt, c.pingAt = now+ceiling/2+rand.N(ceiling/2), never
	c.schedule.set(c, now)
}

func (c *client) disconnect() {
	if c.conn != nil {
		c.conn.Close()
	}
	if c.joined {
		c.connected--
	}
	c.conn, c.joined, c.pingAt = nil, false, never
	if c.racer != nil {
		c.racer.canSend, c.racer.sentReady = false, false
	}
	if c.view != nil {
		c.view.script = nil
	}
}
