package hub

import (
	"context"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/impatience-race/impatience/internal/bot"
	"github.com/impatience-race/impatience/internal/lobby"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/rooms"
	"github.com/impatience-race/impatience/internal/track"
	"github.com/impatience-race/impatience/match/referee"
)

// Client is one socket in a room. Its exported methods are for the socket's requests,
// which come one at a time.
type Client struct {
	hub     *hub
	visitor Visitor
	conn    string
	out     *outbox.Outbox

	// Settled by the time Join returns.
	member bool
	link   lobby.Link

	// These belong to the hub's goroutine.
	talk     *rate.Limiter
	welcomed bool
	racing   bool          // in the room's latest race
	viewer   *track.Viewer // nil unless that race is under way

	mu        sync.Mutex
	live      *referee.Live // the room's latest race
	epoch     int
	confirmed int // the last seq that an ack or a board has said is stored
	stalled   *stall
	moving    bool     // a move awaits the store's answer
	held      [][]byte // to follow that answer
}

// Leave takes the client out of its room. Its seat is kept for its return.
func (c *Client) Leave() { c.hub.departures <- c }

// expel tells the client why it is out of the room, and closes its socket.
func (c *Client) expel(why error) {
	c.out.Send(wire.Error(why, nil))
	c.out.Close(wire.ClosingFor(why))
}

// Handle carries out a request. Whatever comes of it goes to the client's outbox.
func (c *Client) Handle(ctx context.Context, req *wire.Request) {
	if req.Type == "move" {
		c.move(ctx, req)
	} else if err := c.command(ctx, req); err != nil {
		c.out.Send(wire.Error(err, nil))
	}
}

func (c *Client) command(ctx context.Context, req *wire.Request) error {
	h, id := c.hub, c.visitor.Player.ID
	switch req.Type {
	case "ready":
		if req.Ready == nil {
			return refusal.New(refusal.BadMessage, `"ready" must be true or false.`)
		}
		return c.change(ctx, func(room *lobby.Room, now time.Time) error { return room.SetReady(id, *req.Ready, now) })
	case "seat":
		if req.Seated == nil {
			return refusal.New(refusal.BadMessage, `"seated" must be true or false.`)
		}
		return c.change(ctx, func(room *lobby.Room, _ time.Time) error { return room.WantSeat(id, *req.Seated) })
	case "start":
		return c.change(ctx, func(room *lobby.Room, now time.Time) error { return room.Start(id, now) })
	case "settings":
		return c.change(ctx, h.Rooms.Configure(ctx, id, req.Choices))
	case "kick":
		return c.change(ctx, func(room *lobby.Room, _ time.Time) error { return room.Kick(id, req.PlayerID) })
	case "hand_over":
		return c.change(ctx, func(room *lobby.Room, _ time.Time) error { return room.HandOver(id, req.PlayerID) })
	case "add_bot":
		return c.addBot(ctx, req.Level)
	case "rename":
		return c.rename(ctx, req.Name)
	case "leave":
		return c.asMember(ctx, c.leaveRoom)
	case "say":
		return c.speak(ctx, func(ctx context.Context, m lobby.Member) error {
			defer h.chatStale.raise()
			return h.Rooms.Say(ctx, h.code, m, req.Text)
		})
	case "react":
		return c.speak(ctx, func(ctx context.Context, _ lobby.Member) error {
			return h.Rooms.React(ctx, h.code, id, req.Reaction)
		})
	case "skip":
		return c.asMember(ctx, func(ctx context.Context, _ lobby.Member) error {
			if !h.race.started() {
				return errNoRace
			}
			return h.race.live.Skip(ctx, id)
		})
	default:
		return req.Unknown()
	}
}

// asMember runs job on the hub's goroutine, if the client is a member of the room.
func (c *Client) asMember(ctx context.Context, job func(context.Context, lobby.Member) error) error {
	return c.hub.do(ctx, func(ctx context.Context) error {
		m := c.hub.room.Member(c.visitor.Player.ID)
		if !c.member || m == nil {
			return refusal.New(refusal.NotMember, "This connection is only watching.")
		}
		return job(ctx, *m)
	})
}

// speak is asMember for what the whole room has to see, at a pace it can bear.
func (c *Client) speak(ctx context.Context, job func(context.Context, lobby.Member) error) error {
	const burst = 10
	return c.asMember(ctx, func(ctx context.Context, m lobby.Member) error {
		if c.talk == nil {
			c.talk = rate.NewLimiter(1, burst)
		}
		if !c.talk.AllowN(c.hub.Store.Now(), 1) {
			return refusal.New(refusal.RateLimited, "Slow down: chat and reactions are limited to one a second.")
		}
		return job(ctx, m)
	})
}

func (c *Client) change(ctx context.Context, change rooms.Change) error {
	return c.asMember(ctx, func(ctx context.Context, _ lobby.Member) error { return c.hub.update(ctx, change) })
}

func (c *Client) addBot(ctx context.Context, name string) error {
	level, err := bot.ParseLevel(name)
	if err != nil {
		return refusal.New(refusal.BadRequest, "%v", err)
	}
	return c.change(ctx, func(room *lobby.Room, _ time.Time) error {
		return room.AddBot(c.visitor.Player.ID, rooms.NewBot(room, level))
	})
}

func (c *Client) rename(ctx context.Context, name string) error {
	return c.asMember(ctx, func(ctx context.Context, m lobby.Member) error {
		p, err := c.hub.Players.Edit(ctx, m.ID, player.Edits{Name: &name})
		if err != nil {
			return err
		}
		return c.hub.update(ctx, func(room *lobby.Room, _ time.Time) error {
			if m := room.Member(p.ID); m != nil {
				m.Name = p.Name
			}
			return nil
		})
	})
}

func (c *Client) leaveRoom(ctx context.Context, m lobby.Member) error {
	room, err := c.hub.save(ctx, func(room *lobby.Room, _ time.Time) error {
		room.Leave(m.ID)
		return nil
	})
	if err != nil {
		return err
	}
	c.out.Close(wire.CloseLeft)
	return c.hub.adopt(ctx, room)
}
