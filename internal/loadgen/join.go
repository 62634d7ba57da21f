package loadgen

import (
	"context"
	"fmt"
	"net/url"

	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/loadgen/floor"
)

const (
	// maxParallelJoins is how many rooms are joined at once: enough to hide a distant site's round trips.
	maxParallelJoins = 128
	// One watcher in watcherSample reads its progress messages. The rest only count them.
	watcherSample = 20
)

// join makes the players and rooms on the site, and connects every client.
func (g *generator) join(ctx context.Context, s site) error {
	err := inParallel(ctx, len(g.rooms), func(ctx context.Context, i int) error { return g.joinRoom(ctx, s, g.rooms[i]) })
	if err != nil {
		return err
	}
	var watchers []*client
	g.locked(func() { watchers = g.addWatchers(s) })
	return inParallel(ctx, len(watchers), func(ctx context.Context, i int) error { return g.joinWatcher(ctx, s, watchers[i]) })
}

// joinWatcher connects a watcher, who is a stranger unless the site is private.
func (g *generator) joinWatcher(ctx context.Context, s site, c *client) error {
	if g.plan.JoinCode != "" {
		_, token, err := s.newPlayer(ctx, g.plan.JoinCode)
		if err != nil {
			return err
		}
		g.locked(func() { c.token = token })
	}
	return c.dial(ctx, c.url)
}

func inParallel(ctx context.Context, n int, do func(context.Context, int) error) error {
	group, inner := errgroup.WithContext(ctx)
	group.SetLimit(maxParallelJoins)
	for i := 0; i < n && inner.Err() == nil; i++ {
		group.Go(func() error { return do(inner, i) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return context.Cause(ctx)
}

// joinRoom creates a room and seats its racers, the host first.
func (g *generator) joinRoom(ctx context.Context, s site, r *room) error {
	path := floor.SocketPath
	for seat, c := range r.racers {
		if !g.isFloor {
			id, token, err := s.newPlayer(ctx, g.plan.JoinCode)
			if err == nil && seat == 0 {
				path, err = s.newRoom(ctx, token, g.plan.Game.ID(), len(r.racers), r.rated)
			}
			if err != nil {
				return err
			}
			g.locked(func() {
				c.token, r.byID[id] = token, c
				if r.rated && seat == 0 {
					// The pin changes the page even on a board whose top the host never reaches.
					g.topic = fmt.Sprintf("leaderboards/%s/rating?pin=%s", g.plan.Game.ID(), url.QueryEscape(id))
				}
			})
		}
		c.url = s.at(path, "tab=load")
		if err := c.dial(ctx, c.url); err != nil {
			return fmt.Errorf("opening a room's socket: %w", err)
		}
	}
	return nil
}

func (g *generator) addWatchers(s site) []*client {
	first := len(g.clients)
	for _, r := range g.rooms {
		for i := 0; r.stats == &g.big && i < g.plan.Watchers; i++ {
			c := g.addClient(r)
			c.url = s.at(r.racers[0].url.Path, "watch=1")
			if i%watcherSample == 0 {
				c.view = &progressView{seen: make([]int, len(r.racers))}
			}
		}
	}
	for range g.plan.BoardWatchers {
		g.addClient(nil).url = s.at("/api/v1/live", "")
	}
	return g.clients[first:]
}
