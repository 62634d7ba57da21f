package loadgen

import (
	"math/rand/v2"
	"time"
)

const duelSeats = 2

// room is a room that the generator has made.
type room struct {
	tally  *tally
	rated  bool
	racers []*client // by seat; the first is the host
	byID   map[string]*client
	// moves is the length of each run. The first race's is shorter by a different
	// amount in each room, so that races do not all end together.
	moves, firstMoves int

	primed     bool // everyone but the host is ready for the first race
	races      int
	script     *script // of the latest race
	firstStart int64   // by the server's clock
}

// tally is what happened in one kind of room, within the window.
type tally struct {
	moves, acked, progressFrames, races int
	acks, rivals, watchers              samples
}

// movesFor returns the length of a racer's run in the room's latest race.
func (r *room) movesFor(seat *racer) int {
	switch {
	case r.rated:
		return duelSeats - seat.seat // the host wins by one play
	case r.races == 1:
		return r.firstMoves
	default:
		return r.moves
	}
}

// layOut makes the plan's rooms and racers, none of them connected.
func (c *crowd) layOut() {
	p := c.plan
	count := (p.Racers + p.RoomSize - 1) / p.RoomSize
	for i := range count {
		r := c.addRoom(&c.ordinary, min(p.RoomSize, p.Racers-i*p.RoomSize))
		if p.RaceMoves < maxRaceMoves {
			r.firstMoves -= (r.moves - 1) * i / count
		}
	}
	if p.BigRoom > 0 {
		c.addRoom(&c.big, p.BigRoom)
	}
	if p.Rated {
		c.addRoom(&c.duel, duelSeats).rated = true
	}
	// Turns are evenly spaced over the site, but fall within a room as unevenly as
	// people's do, which decides how much progress can be gathered. Every run draws the same.
	for i, turn := range rand.New(rand.NewPCG(1, 1)).Perm(c.racers) {
		c.clients[i].racer.phase = p.Interval * time.Duration(turn) / time.Duration(c.racers)
	}
}

func (c *crowd) addRoom(t *tally, seats int) *room {
	moves := c.plan.raceMoves()
	r := &room{tally: t, byID: map[string]*client{}, moves: moves, firstMoves: moves}
	for seat := range seats {
		k := c.addClient(r)
		k.racer = &racer{seat: seat}
		k.view = &view{seen: make([]int, seats)}
		r.racers = append(r.racers, k)
	}
	r.racers[0].racer.readyAt = never // the host holds the room until its place in the ramp
	c.rooms, c.racers = append(c.rooms, r), c.racers+seats
	return r
}

func (c *crowd) addClient(r *room) *client {
	k := &client{crowd: c, room: r, pingAt: never, dialAt: never}
	c.clients = append(c.clients, k)
	c.agenda.add(k)
	return k
}
