package loadgen

import (
	"strconv"
	"time"
)

// stallWait is the pause before repeating moves that the server could not take.
const stallWait = 250 * time.Millisecond

// racer is a seat in a room.
type racer struct {
	seat     int
	phase    time.Duration // its moves fall this far into each interval
	readyAt  instant       // it asks for no race before this
	between  bool          // the room was between races when this socket last heard
	startsAt int64         // of the room's race, by the server's clock
	readied  bool          // since the last race, on this socket
	sending  bool          // this socket has had the run's board
	run
}

// run is a racer's part in one race. Its counts are seqs.
type run struct {
	script *script // nil before the first race
	first  instant // when move 1 is due
	last   int     // the resignation
	epoch  int64

	made      int // have fallen due, socket or no socket
	written   int
	acked     int
	stalledTo instant
}

func (c *client) due(seq int) instant {
	return c.onGrain(c.racer.first + time.Duration(seq-1)*c.plan.Interval)
}

// begin starts a run of so many moves, at the racer's next turn.
func (c *client) begin(s *script, moves int, now instant) {
	r, interval := c.racer, c.plan.Interval
	if r.script == nil {
		c.started++
	}
	first := now - now%interval + r.phase
	if first < now {
		first += interval
	}
	r.run = run{script: s, first: first, last: moves}
}

// play asks for a race or makes moves, as is due, and returns when there will be more to do.
func (c *client) play(now instant) instant {
	r := c.racer
	if c.admitted && r.between && !r.readied {
		if now < r.readyAt {
			return r.readyAt
		}
		r.readied = true
		c.conn.Send([]byte(`{"type":"ready","ready":true}`))
	}
	next := never
	for r.made < r.last {
		due := c.due(r.made + 1)
		if due > now {
			next = due
			break
		}
		r.made++
		c.countMove(due, now)
	}
	if now < r.stalledTo {
		return min(next, r.stalledTo)
	}
	for r.sending && r.written < r.made {
		r.written++
		c.sendMove(r.written)
	}
	return next
}

func (c *client) countMove(due, now instant) {
	if c.room.tally == &c.duel && c.racer.made == c.racer.last {
		c.boardChangedAt = due
	}
	if c.window.holds(due) {
		c.room.tally.moves++
		c.lateness.add(now - due)
	}
}

func (c *client) sendMove(seq int) {
	r := c.racer
	tail := resignTail
	if seq < r.last {
		tail = r.script.step(seq).tail
	}
	c.scratch = strconv.AppendInt(append(c.scratch[:0], r.script.head...), int64(seq), 10)
	c.scratch = strconv.AppendInt(append(c.scratch, `,"epoch":`...), r.epoch, 10)
	c.scratch = append(c.scratch, tail...)
	c.conn.Send(c.scratch)
}

// confirm notes that the server has every move up to seq.
func (c *client) confirm(seq int, now instant) {
	for r := c.racer; r.acked < min(seq, r.made); {
		r.acked++
		due := c.due(r.acked)
		c.lately.acks++
		c.lately.worst = max(c.lately.worst, now-due)
		if c.window.holds(due) {
			c.room.tally.acked++
			c.room.tally.acks.add(now - due)
		}
	}
}

// writeOff gives each move that was never answered the time it has waited, so
// that a server cannot improve its percentiles by saying nothing.
func (c *client) writeOff(now instant) {
	for seq := c.racer.acked + 1; seq <= c.racer.made; seq++ {
		if due := c.due(seq); c.window.holds(due) {
			c.room.tally.acks.add(now - due)
		}
	}
}
