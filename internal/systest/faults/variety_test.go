package faults

import (
	"context"
	"flag"
	"math/rand/v2"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/testkit/apiclient"
)

var variety = flag.Int("variety", 1, "how many rooms with hints and rescues, and how many with bots, join the fault run")

// vary adds the other ways to race. Those that take long happen only while leisurely says so.
func (c *crowd) vary(leisurely func(*room) bool) {
	c.t.Helper()
	for i := range *variety {
		c.addAided(games[i%2], leisurely)
		c.addBots(games[(i+1)%2])
	}
	// A player has one attempt, so new ones keep arriving: two at once, then one a second.
	for i := range 2 + (*rounds-1)*20 {
		r := c.add(games[i%2], 1, apiclient.Settings{})
		r.dailyAfter = new(time.Duration(max(i-1, 0)) * time.Second)
		r.plan = func(dice *rand.Rand, _ int, _ engine.Position, solution []apiclient.Move) ([]apiclient.Move, error) {
			return measured(dice, wander(dice, solution)), nil
		}
	}
	// These come last, since a seat is held for only so long.
	for _, game := range games[:min(*variety, len(games))] {
		c.addPublic(game)
	}
}

// addAided adds an unrated room in which one racer takes a hint and the other a rescue.
func (c *crowd) addAided(game string, leisurely func(*room) bool) {
	r := c.add(game, 2, apiclient.Settings{Seats: 2})
	r.plan = func(dice *rand.Rand, seat int, opening engine.Position, solution []apiclient.Move) ([]apiclient.Move, error) {
		switch {
		case !leisurely(r):
			return brisk(dice, r, solution), nil
		case seat == 0:
			return apiclient.Spread(hinted(dice, solution), *outage), nil
		}
		moves, err := rescued(c.t.Context(), dice, opening)
		return apiclient.Spread(moves, *outage), err
	}
	c.open(r)
}

// addBots adds a rated room of two people and two bots.
func (c *crowd) addBots(game string) {
	r := c.add(game, 2, apiclient.Settings{Seats: 4, Rated: true})
	r.bots = []string{"easy", "expert"}
	c.open(r)
}

// addPublic fills a public room by quick match, through every node.
func (c *crowd) addPublic(game string) {
	const seats = 8
	r := c.add(game, seats, apiclient.Settings{Rated: true})
	for i, player := range r.players {
		code, err := c.network.site(i).QuickMatch(c.t.Context(), player, game)
		check(c.t, err)
		// After a stall of seconds the room is off the list, and the rest come by its link.
		if i == 0 {
			r.code = code
		}
	}
	r.public, r.races = true, 1 // they are ready already
}

// beginDaily asks for an attempt until a node grants it, and reports false if play ends before its time.
func (c *crowd) beginDaily(ctx context.Context, r *room, one *apiclient.Racer) bool {
	for at := time.Now().Add(*r.dailyAfter); time.Now().Before(at); time.Sleep(100 * time.Millisecond) {
		c.mu.Lock()
		over := c.quota == 0
		c.mu.Unlock()
		if over || ctx.Err() != nil {
			return false
		}
	}
	for node := r.index; ctx.Err() == nil; node++ {
		try, cancel := context.WithTimeout(ctx, one.Silence)
		code, err := c.network.site(node).Daily(try, one.Player, r.settings.Game)
		cancel()
		if err == nil {
			r.code, one.Room, r.races = code, code, 1 // only this goroutine looks at them during play
			return true
		}
		time.Sleep(100 * time.Millisecond)
	}
	return false
}
