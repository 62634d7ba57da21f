package hub

import (
	"cmp"
	"context"
	"time"

	"golang.org/x/time/rate"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/lobby/internal/roomstore"
	"github.com/impatience-race/impatience/match/referee"
)

// solverTimeout bounds a command that waits for the solver, and so how long its socket goes unread.
const solverTimeout = 6 * time.Second

// command carries out any request but a move.
func (c *Client) command(ctx context.Context, req *wire.Request) error {
	h, id := c.hub, c.visitor.Player.ID
	switch req.Type {
	case "ready":
		if req.Ready == nil {
			return refusal.New(refusal.BadMessage, `"ready" must be true or false.`)
		}
		ready := func(room *rooms.Room, now time.Time) error { return room.SetReady(id, *req.Ready, now) }
		if *req.Ready {
			return c.askForRace(ctx, ready)
		}
		return c.change(ctx, ready)
	case "seat":
		if req.Seated == nil {
			return refusal.New(refusal.BadMessage, `"seated" must be true or false.`)
		}
		return c.wantSeat(ctx, *req.Seated)
	case "start":
		return c.askForRace(ctx, func(room *rooms.Room, now time.Time) error { return room.Start(id, now) })
	case "settings":
		return c.configure(ctx, req.Choices)
	case "kick":
		return c.change(ctx, func(room *rooms.Room, now time.Time) error { return room.Kick(id, req.PlayerID, now) })
	case "readmit":
		return c.change(ctx, func(room *rooms.Room, _ time.Time) error { return room.Readmit(id, req.PlayerID) })
	case "start_delay":
		if req.StartDelayS == nil {
			return refusal.New(refusal.BadMessage, `"startDelayS" must be a number of seconds.`)
		}
		delay := time.Duration(*req.StartDelayS) * time.Second
		return c.change(ctx, func(room *rooms.Room, _ time.Time) error { return room.DelayStart(id, req.PlayerID, delay) })
	case "hand_over":
		return c.change(ctx, func(room *rooms.Room, _ time.Time) error { return room.HandOver(id, req.PlayerID) })
	case "add_bot":
		return c.addBot(ctx, req.Level)
	case "rename":
		return c.rename(ctx, req.Name)
	case "leave":
		return c.asMember(ctx, c.leaveRoom)
	case "say":
		return c.asSpeaker(ctx, func(ctx context.Context, m rooms.Member) error {
			if err := h.room.Settings.CheckSay(); err != nil {
				return err
			}
			defer h.chatStale.raise()
			return h.Rooms.Say(ctx, h.code, m, req.Text, req.Key)
		})
	case "react":
		return c.asSpeaker(ctx, func(ctx context.Context, _ rooms.Member) error {
			if err := cmp.Or(wire.CheckReaction(req.Reaction), h.room.Settings.CheckReact()); err != nil {
				return err
			}
			return h.Rooms.React(ctx, h.code, id, req.Reaction)
		})
	case "switch":
		return c.change(ctx, func(room *rooms.Room, _ time.Time) error { return room.Switch(id) })
	case "skip":
		return c.skip(ctx)
	default:
		return req.Unknown()
	}
}

// asMember runs job on the hub's goroutine, if the client is a member of the room.
func (c *Client) asMember(ctx context.Context, job func(context.Context, rooms.Member) error) error {
	return c.hub.do(ctx, func(ctx context.Context) error {
		m := c.hub.room.Member(c.visitor.Player.ID)
		if !c.member || m == nil {
			return refusal.New(refusal.NotMember, "This connection is only watching.")
		}
		return job(ctx, *m)
	})
}

// asSpeaker is asMember for chat and reactions, which share a rate limit.
func (c *Client) asSpeaker(ctx context.Context, job func(context.Context, rooms.Member) error) error {
	const burst = 10
	return c.asMember(ctx, func(ctx context.Context, m rooms.Member) error {
		if c.chatLimit == nil {
			c.chatLimit = rate.NewLimiter(1, burst)
		}
		if !c.chatLimit.AllowN(c.hub.Store.Now(), 1) {
			return refusal.New(refusal.RateLimited, "Slow down: chat and reactions are limited to one a second.")
		}
		return job(ctx, m)
	})
}

func (c *Client) change(ctx context.Context, change roomstore.Change) error {
	return c.asMember(ctx, func(ctx context.Context, _ rooms.Member) error { return c.hub.update(ctx, change) })
}

// askForRace is change for a request that may start a race.
func (c *Client) askForRace(ctx context.Context, change roomstore.Change) error {
	return c.change(ctx, func(room *rooms.Room, now time.Time) error {
		if err := change(room, now); err != nil || !room.Traits().Solo {
			return err
		}
		return c.hub.AdmitSoloRace(ctx, room)
	})
}

// configure changes the settings. A named deal is solved off the hub's goroutine, so
// that the room does not wait for it.
func (c *Client) configure(ctx context.Context, asked wire.Choices) error {
	id := c.visitor.Player.ID
	// Only a host gets solver time. The room is read first, since the role may just have passed.
	if err := c.change(ctx, func(room *rooms.Room, _ time.Time) error { return room.CheckHost(id) }); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, solverTimeout)
	defer cancel()
	resolved, err := c.hub.Choices.Resolve(ctx, asked)
	if err != nil {
		return err
	}
	return c.change(ctx, func(room *rooms.Room, _ time.Time) error {
		settings, err := resolved.Apply(room.Settings)
		if err != nil {
			return err
		}
		return room.Configure(id, settings)
	})
}

// skip plays the bots out, also off the hub's goroutine.
func (c *Client) skip(ctx context.Context) error {
	var live *referee.Live
	err := c.asMember(ctx, func(context.Context, rooms.Member) error {
		if !c.hub.race.started() {
			return errNoRace
		}
		live = c.hub.race.live
		return nil
	})
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, solverTimeout)
	defer cancel()
	return live.Skip(ctx, c.visitor.Player.ID)
}

func (c *Client) addBot(ctx context.Context, level string) error {
	return c.change(ctx, func(room *rooms.Room, _ time.Time) error {
		bot, err := c.hub.Referee.NewBot(level, room.Names())
		if err != nil {
			return err
		}
		return room.AddBot(c.visitor.Player.ID, bot)
	})
}

func (c *Client) rename(ctx context.Context, name string) error {
	return c.asMember(ctx, func(ctx context.Context, m rooms.Member) error {
		p, err := c.hub.Players.Edit(ctx, m.ID, player.Edits{Name: &name})
		if err != nil {
			return err
		}
		return c.hub.update(ctx, func(room *rooms.Room, _ time.Time) error {
			room.Rename(p.ID, p.Name)
			return nil
		})
	})
}

func (c *Client) leaveRoom(ctx context.Context, m rooms.Member) error {
	room, err := c.hub.save(ctx, func(room *rooms.Room, now time.Time) error {
		room.Leave(m.ID, now)
		return nil
	})
	if err != nil {
		return err
	}
	c.out.Close(wire.CloseLeft)
	return c.hub.adopt(ctx, room)
}
