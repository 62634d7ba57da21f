package faults

import (
	"flag"
	"math/rand/v2"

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
	for _, game := range games {
		c.scenes = append(c.scenes, scene{"daily attempts", game, (*take).daily})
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
