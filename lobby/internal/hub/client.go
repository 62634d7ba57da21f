package hub

import (
	"context"
	"sync"

	"golang.org/x/time/rate"

	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/lobby/internal/track"
	"github.com/impatience-race/impatience/match/referee"
)

// Client is one socket in a room. Its exported methods are for the socket's requests,
// which come one at a time.
type Client struct {
	hub     *hub
	visitor Visitor
	id      string
	out     *outbox.Outbox

	// These are set by the time Join returns.
	member     bool
	connection rooms.Connection

	// These belong to the hub's goroutine.
	chatLimit   *rate.Limiter
	hasSnapshot bool
	racing      bool          // in the room's latest race
	viewer      *track.Viewer // nil unless that race is under way

	mu        sync.Mutex    // first in the lock order
	live      *referee.Live // the room's latest race
	epoch     int
	confirmed int // the last seq that an ack or a board has said is stored
	stalled   *stall
	moving    bool     // a move awaits the store's answer
	held      [][]byte // to follow that answer
}

// IsMember reports whether the client is a member's connection, and not part of the audience.
func (c *Client) IsMember() bool { return c.member }

// Leave takes the client out of its room. Its seat is kept for its return.
func (c *Client) Leave() {
	select {
	case c.hub.departures <- c:
	case <-c.hub.crashed:
	}
}

// disconnect tells the client why it is out of the room, and closes its socket.
func (c *Client) disconnect(why error) {
	c.out.Send(wire.Error(why, nil))
	c.out.Close(wire.ClosingFor(why))
}

// Handle carries out a request. Whatever comes of it goes to the client's outbox.
func (c *Client) Handle(ctx context.Context, req *wire.Request) {
	if req.Type == "move" {
		c.move(ctx, req)
		return
	}
	if err := c.command(ctx, req); err != nil {
		c.hub.Telemetry.Failure("cannot carry out a command", err, "room", c.hub.code, "type", req.Type)
		c.out.Send(wire.CommandError(err, req))
	}
}
