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
	// The browser's waits between attempts to connect.
	firstRetry   = 400 * time.Millisecond
	longestRetry = 8 * time.Second
	// firstFinalCode is the lowest close code after which a client stays away.
	firstFinalCode = 4500
	crowdedCode    = 4004
)

// client is one browser tab: a racer, a room's watcher or a leaderboard's.
type client struct {
	*crowd
	place int // in the agenda
	url   *url.URL
	token string

	room  *room  // nil for a leaderboard's watcher
	racer *racer // nil for any watcher
	view  *view  // nil unless the client times its room's progress

	conn     *socket.Conn // nil while away
	admitted bool         // the server has spoken on conn
	failures int          // to be admitted, in a row
	wasCut   bool         // and has yet to resume
	pingAt   instant
	dialAt   instant
}

// act does whatever is due, and books the next time that anything will be.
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
	c.agenda.set(c, next)
}

func (c *client) ping(untilNext time.Duration) {
	now := c.clock.now()
	c.scratch = strconv.AppendInt(append(c.scratch[:0], `{"type":"ping","t":`...), now.Microseconds(), 10)
	c.conn.Send(append(c.scratch, '}'))
	c.putOffPing(now, untilNext)
}

func (c *client) putOffPing(now instant, untilNext time.Duration) {
	if c.pingAt = never; c.plan.Heartbeat > 0 {
		c.pingAt = c.onGrain(now + untilNext)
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
	// Real tabs open at all times, so their heartbeats are not in step.
	c.ping(rand.N(c.plan.Heartbeat + 1))
	if c.room == nil {
		conn.Send(fmt.Appendf(nil, `{"type":"subscribe","topic":%q}`, c.topic))
	}
	c.sockets.Add(conn, c)
	if c.floor {
		c.admit()
		c.racer.sending = true
		c.resumed()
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
		c.trouble("could not reconnect: " + cause(err).Error())
		c.retry()
	}
}

func (c *client) admit() {
	c.admitted, c.failures = true, 0
	c.connected++
}

// resumed notes that the client can carry on from where it was.
func (c *client) resumed() {
	if c.wasCut {
		c.wasCut = false
		c.resumes.add(c.clock.now() - c.cutAt)
	}
}

// Lose implements [socket.Listener].
func (c *client) Lose(why error) {
	closing, closed := errors.AsType[*socket.CloseError](why)
	switch {
	case c.leaving:
	case closed && closing.Code == crowdedCode:
		c.abort(errors.New("the server allows a room fewer watchers than --watchers; raise its --max-watchers"))
	case closed && closing.Code >= firstFinalCode:
		c.trouble("turned away: " + why.Error())
	default:
		c.trouble("connection lost: " + cause(why).Error())
		c.retry()
	}
	c.hangUp()
}

// retry books another attempt to connect, when a browser would make it.
func (c *client) retry() {
	if !c.admitted {
		c.failures++
	}
	ceiling := min(firstRetry<<min(c.failures, 10), longestRetry)
	now := c.clock.now()
	c.dialAt, c.pingAt = now+ceiling/2+rand.N(ceiling/2), never
	c.agenda.set(c, now)
}

func (c *client) hangUp() {
	if c.conn != nil {
		c.conn.Close()
	}
	if c.admitted {
		c.connected--
	}
	c.conn, c.admitted, c.pingAt = nil, false, never
	if c.racer != nil {
		c.racer.sending, c.racer.readied = false, false
	}
	if c.view != nil {
		c.view.script = nil
	}
}
