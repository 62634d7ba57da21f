package hub

import (
	"context"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/match"
	"github.com/impatience-race/impatience/match/referee"
)

var errNoRace = refusal.New(refusal.NotRacing, "You have no such race under way in this room.")

// stall is a move that failed without being judged, as in an outage. Later moves get
// the same "retry" answer until it is resent: judged now, they would be refused as
// out of sequence, and the client would drop them. The move after the last confirmed
// one is always judged, since the client will resend nothing before it.
type stall struct {
	seq int
	why error
}

// move passes a move to the referee and answers it.
func (c *Client) move(ctx context.Context, req *wire.Request) {
	began := time.Now()
	live, ok := c.beginMove(req)
	if !ok {
		return
	}
	var run *match.Run
	m, err := req.Move()
	switch {
	case err != nil:
	case !c.member || live == nil || live.Spec().ID != req.RaceID:
		err = errNoRace
	default:
		run, err = live.Move(ctx, c.visitor.Player.ID, req.Seq, m)
	}

	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case err == nil:
		c.out.Queue(wire.Ack(req.RaceID, run))
		c.confirmed = max(c.confirmed, run.Seq())
		c.hub.Telemetry.MoveSeconds.Observe(time.Since(began).Seconds())
	case refusal.CodeOf(err) == "":
		c.hub.Telemetry.Failure("cannot store a move", err, "race", req.RaceID, "player", c.visitor.Player.ID)
		c.stall(req.Seq, wire.Unjudged(err))
	default:
		c.hub.Telemetry.MovesRefused.Inc()
		c.out.Queue(wire.Error(err, &req.Seq))
		if req.Epoch != nil {
			c.epoch = max(c.epoch, min(*req.Epoch, maxEpoch))
		}
		c.epoch++
		if board := c.board(); board != nil {
			c.out.Queue(board)
		}
	}
	c.out.Send(c.held...)
	c.moving, c.held = false, nil
}

// maxEpoch keeps an epoch that a client makes up from overflowing.
const maxEpoch = 1 << 30

// beginMove reports whether a move is to be judged, and in which race.
func (c *Client) beginMove(req *wire.Request) (*referee.Live, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case req.Epoch != nil && *req.Epoch < c.epoch:
		return nil, false
	case c.stalled != nil && req.Seq > max(c.stalled.seq, c.confirmed+1):
		c.out.Send(wire.Error(c.stalled.why, &req.Seq))
		return nil, false
	}
	c.stalled, c.moving = nil, true
	return c.live, true
}

// Postpone answers a request that will not be carried out now, but may be sent again.
func (c *Client) Postpone(req *wire.Request, why error) {
	if req.Type != "move" {
		c.out.Send(wire.CommandError(why, req))
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stall(req.Seq, why)
}

func (c *Client) stall(seq int, why error) {
	if seq > 0 && (c.stalled == nil || seq < c.stalled.seq) {
		c.stalled = &stall{seq, why}
	}
	c.out.Send(wire.Error(why, &seq))
}

// setRace makes live the race that the client's moves are for.
func (c *Client) setRace(live *referee.Live) {
	c.racing = c.member && live.Spec().Has(c.visitor.Player.ID)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.live, c.epoch, c.confirmed, c.stalled = live, 0, 0, nil
}

// board returns the client's board, or nil if it has none to see: it is not a
// racer's, they are away, or their start has not come. The caller holds c.mu, and sends it.
func (c *Client) board() []byte {
	if !c.member || c.visitor.Away || c.live == nil || c.hub.Store.Now().Before(c.live.Spec().StartOf(c.visitor.Player.ID)) {
		return nil
	}
	run := c.live.Run(c.visitor.Player.ID)
	if run == nil {
		return nil
	}
	c.confirmed = run.Seq()
	return wire.Board(c.live.Spec().ID, run, c.epoch)
}

func (c *Client) queueBoard() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if board := c.board(); board != nil {
		c.out.Queue(board)
	}
}

// holdForAck keeps frames to follow the answer to a move under way, and reports
// whether there is one: the move that ends a race is acknowledged before its result arrives.
func (c *Client) holdForAck(frames [][]byte) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.moving {
		c.held = append(c.held, frames...)
	}
	return c.moving
}
