package loadgen

import (
	"strconv"
	"time"
)

// resendDelay is the pause before repeating moves that the server could not take.
const resendDelay = 250 * time.Millisecond

// racer is the state of a client that has a seat in a room.
type racer struct {
	seat         int
	offset       time.Duration // its moves fall this far into each interval
	readyAt      instant       // it does not send ready before this
	betweenRaces bool          // the room was between races in this socket's last room message
	startsAt     int64         // of the room's race, by the server's clock
	sentReady    bool          // since the last race, on this socket
	canSend      bool          // this socket has received the run's board
	run
}

// run is a racer's part in one race. Its int fields are sequence numbers of moves.
type run struct {
	script     *script // nil before the first race
	firstDueAt instant // when move 1 is due
	interval   time.Duration
	lastSeq    int // the last move, which resigns unless it clears
	clears     bool
	epoch      int64

	due         int // the latest move whose time has come, connected or not
	sent        int
	acked       int
	pausedUntil instant // after an error, nothing is sent before this
}

func (c *client) dueAt(seq int) instant {
	return c.roundUpToGrain(c.racer.firstDueAt + time.Duration(seq-1)*c.racer.interval)
}

// beginRun starts a run of that many moves, at the racer's next slot in the interval.
func (c *client) beginRun(s *script, moves int, now instant) {
	r, interval := c.racer, c.plan.Interval
	if r.script == nil {
		c.started++
	}
	first := now - now%interval + r.offset
	if first < now {
		first += interval
	}
	r.run = run{script: s, firstDueAt: first, interval: interval, lastSeq: moves}
}

// play sends the ready message or the moves that are due, and returns the time of its next action.
func (c *client) play(now instant) instant {
	r := c.racer
	if c.joined && r.betweenRaces && !r.sentReady {
		if now < r.readyAt {
			return r.readyAt
		}
		r.sentReady = true
		c.conn.Send([]byte(`{"type":"ready","ready":true}`))
	}
	next := never
	for r.due < r.lastSeq {
		due := c.dueAt(r.due + 1)
		if due > now {
			next = due
			break
		}
		r.due++
		c.countMove(due, now)
	}
	if now < r.pausedUntil {
		return min(next, r.pausedUntil)
	}
	for r.canSend && r.sent < r.due {
		r.sent++
		c.sendMove(r.sent)
	}
	return next
}

func (c *client) countMove(due, now instant) {
	if c.room.stats == &c.duel && c.racer.due == c.racer.lastSeq {
		c.leaderboardChangedAt = due
	}
	if c.window.contains(due) {
		c.room.stats.moves++
		c.sendDelays.add(now - due)
	}
}

func (c *client) sendMove(seq int) {
	r := c.racer
	tail := resignTail
	if seq < r.lastSeq || r.clears {
		tail = r.script.step(seq).tail
	}
	c.buf = strconv.AppendInt(append(c.buf[:0], r.script.head...), int64(seq), 10)
	c.buf = strconv.AppendInt(append(c.buf, `,"epoch":`...), r.epoch, 10)
	c.buf = append(c.buf, tail...)
	c.conn.Send(c.buf)
}

// recordAcks records the latency of every move up to seq, which the server has stored.
func (c *client) recordAcks(seq int, now instant) {
	for r := c.racer; r.acked < min(seq, r.due); {
		r.acked++
		due := c.dueAt(r.acked)
		c.recent.acks++
		c.recent.worst = max(c.recent.worst, now-due)
		if c.window.contains(due) {
			c.room.stats.acked++
			c.room.stats.acks.add(now - due)
		}
	}
}

// recordUnacked counts each unacknowledged move with the time that it has waited,
// so that a server cannot improve its percentiles by not answering.
func (c *client) recordUnacked(now instant) {
	for seq := c.racer.acked + 1; seq <= c.racer.due; seq++ {
		if due := c.dueAt(seq); c.window.contains(due) {
			c.room.stats.acks.add(now - due)
		}
	}
}
