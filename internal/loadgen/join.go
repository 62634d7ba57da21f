package loadgen

import (
	"context"
	"fmt"
	"net/url"

	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/loadgen/floor"
)

const (
	// joiners is how many rooms are being filled at once, enough to hide a distant site's round trips.
	joiners = 128
	// One watcher in watcherSample reads its progress messages. The rest only count them.
	watcherSample = 20
)

// join makes the players and rooms on the site, and connects every client.
func (c *crowd) join(ctx context.Context, s site) error {
	err := inParallel(ctx, len(c.rooms), func(ctx context.Context, i int) error { return c.fill(ctx, s, c.rooms[i]) })
	if err != nil {
		return err
	}
	var watchers []*client
	c.locked(func() { watchers = c.addWatchers(s) })
	return inParallel(ctx, len(watchers), func(ctx context.Context, i int) error { return watchers[i].dial(ctx, watchers[i].url) })
}

func inParallel(ctx context.Context, n int, do func(context.Context, int) error) error {
	group, inner := errgroup.WithContext(ctx)
	group.SetLimit(joiners)
	for i := 0; i < n && inner.Err() == nil; i++ {
		group.Go(func() error { return do(inner, i) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return context.Cause(ctx)
}

// fill makes a room and seats its racers, the host first.
func (c *crowd) fill(ctx context.Context, s site, r *room) error {
	path := floor.SocketPath
	for seat, k := range r.racers {
		if !c.floor {
			id, token, err := s.newPlayer(ctx)
			if err == nil && seat == 0 {
				path, err = s.newRoom(ctx, token, c.plan.Game.ID(), len(r.racers), r.rated)
			}
			if err != nil {
				return err
			}
			c.locked(func() {
				k.token, r.byID[id] = token, k
				if r.rated && seat == 0 {
					// The pin changes the page even on a board whose top the winner never reaches.
					c.topic = fmt.Sprintf("leaderboards/%s/victories?pin=%s", c.plan.Game.ID(), url.QueryEscape(id))
				}
			})
		}
		k.url = s.at(path, "tab=load")
		if err := k.dial(ctx, k.url); err != nil {
			return fmt.Errorf("opening a room's socket: %w", err)
		}
	}
	return nil
}

func (c *crowd) addWatchers(s site) []*client {
	first := len(c.clients)
	for _, r := range c.rooms {
		for i := 0; r.tally == &c.big && i < c.plan.Watchers; i++ {
			k := c.addClient(r)
			k.url = s.at(r.racers[0].url.Path, "watch=1")
			if i%watcherSample == 0 {
				k.view = &view{seen: make([]int, len(r.racers))}
			}
		}
	}
	for range c.plan.BoardWatchers {
		c.addClient(nil).url = s.at("/api/v1/live", "")
	}
	return c.clients[first:]
}
