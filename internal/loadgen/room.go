package loadgen

import (
	"math/rand/v2"
	"time"
)

// room is a room that the generator has made.
type room struct {
	stats  *roomStats
	rated  bool
	racers []*client // by seat; the first is the host
	byID   map[string]*client
	// moves is the length of each run. The first race's is shorter by a different
	// amount in each room, so that races do not all end together.
	moves, firstMoves int

	othersReady bool // everyone but the host is ready for the first race
	races       int
	script      *script // of the latest race
	firstStart  int64   // by the server's clock
}

// roomStats is what happened in one kind of room, within the window.
type roomStats struct {
	moves, acked, progressFrames, races int
	acks, rivals, watchers              samples
}

// runLength returns how many moves each racer makes in the room's latest race.
func (r *room) runLength() int {
	if r.races == 1 {
		return r.firstMoves
	}
	return r.moves
}

// createRooms makes the plan's rooms and racers, none of them connected.
func (g *generator) createRooms() {
	p := g.plan
	count := (p.Racers + p.RoomSize - 1) / p.RoomSize
	for i := range count {
		r := g.addRoom(&g.ordinary, min(p.RoomSize, p.Racers-i*p.RoomSize))
		if p.RaceMoves < maxRaceMoves {
			r.firstMoves -= (r.moves - 1) * i / count
		}
	}
	if p.BigRoom > 0 {
		g.addRoom(&g.big, p.BigRoom)
	}
	if p.Rated {
		g.addRoom(&g.duel, duelSeats).rated = true
	}
	// Moves are evenly spaced across the site but, like people's, unevenly within a room,
	// which decides how much progress the server can batch. The seed is fixed so that runs compare.
	for i, slot := range rand.New(rand.NewPCG(1, 1)).Perm(g.racers) {
		g.clients[i].racer.offset = p.Interval * time.Duration(slot) / time.Duration(g.racers)
	}
}

func (g *generator) addRoom(s *roomStats, seats int) *room {
	moves := g.plan.raceMoves()
	r := &room{stats: s, byID: map[string]*client{}, moves: moves, firstMoves: moves}
	for seat := range seats {
		c := g.addClient(r)
		c.racer = &racer{seat: seat}
		c.view = &progressView{seen: make([]int, seats)}
		r.racers = append(r.racers, c)
	}
	r.racers[0].racer.readyAt = never // the host delays the race until its turn in the ramp
	g.rooms, g.racers = append(g.rooms, r), g.racers+seats
	return r
}

func (g *generator) addClient(r *room) *client {
	c := &client{generator: g, room: r, pingAt: never, dialAt: never}
	g.clients = append(g.clients, c)
	g.schedule.add(c)
	return c
}
