package faults

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/racer"
)

// plan returns a racer's moves in one room, given those that would clear the deal.
type plan func(dice *rand.Rand, room *room, solution []racer.Move) []racer.Move

// crowd is racers in rooms of their own, who race back to back.
type crowd struct {
	t       *testing.T
	network *network
	rooms   []*room
	playing sync.WaitGroup
	giveUp  context.CancelCauseFunc

	mu      sync.Mutex
	quota   int                              // races that may yet begin
	runs    map[string]map[string]*racer.Run // by race, then player
	away    []time.Duration
	heardAt time.Time // of the latest result
}

type room struct {
	index    int
	code     string
	settings racer.Settings
	players  []racer.Player
	races    int // that its racers have agreed to; guarded by the crowd's mu
}

// gather makes the players and their rated rooms.
func gather(t *testing.T, n *network, racers, seats int) *crowd {
	t.Helper()
	c := &crowd{t: t, network: n, runs: map[string]map[string]*racer.Run{}}
	for i := range racers / seats {
		r := &room{index: i, settings: racer.Settings{Game: []string{"fourteen", "exit"}[i%2], Difficulty: "medium", Seats: seats, Rated: true}}
		for range seats {
			player, err := n.site(0).NewPlayer(t.Context())
			check(t, err)
			r.players = append(r.players, player)
		}
		var err error
		r.code, err = n.site(0).NewRoom(t.Context(), r.players[0], r.settings)
		check(t, err)
		c.rooms = append(c.rooms, r)
	}
	return c
}

// play sets everyone racing, for up to so many races in all.
func (c *crowd) play(races int, silence time.Duration, plan plan) {
	ctx, giveUp := context.WithCancelCause(c.t.Context())
	c.quota, c.giveUp, c.heardAt = races, giveUp, time.Now()
	c.t.Cleanup(c.playing.Wait)
	for _, r := range c.rooms {
		for seat, player := range r.players {
			// Half of the rooms keep to one node, so that no other is there to cover for its death.
			first := r.index + seat*(r.index/2%2)
			dice := rand.New(rand.NewPCG(*seed, uint64(r.index<<8|seat)))
			one := &racer.Racer{
				Site: c.network.site(first), Player: player, Room: r.code, Field: len(r.players), Silence: silence,
				Again: func(races int) bool { return c.again(r, races) },
				Plan: func(ctx context.Context, opening engine.Position) ([]racer.Move, error) {
					solution, err := racer.Solve(ctx, opening)
					if err != nil {
						return nil, err
					}
					return plan(dice, r, solution), nil
				},
				Finished:    func(run *racer.Run) { c.finished(player, run) },
				Reconnected: c.reconnected,
			}
			c.playing.Go(func() {
				if err := one.Play(ctx); err != nil && c.t.Context().Err() == nil {
					c.t.Errorf("racer %s in room %s: %v", player.ID, r.code, err)
				}
			})
		}
	}
}

// again gives all of a room's racers the same answer, so none is left waiting for another.
func (c *crowd) again(r *room, races int) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if races == r.races && c.quota > 0 {
		c.quota--
		r.races++
	}
	return races < r.races
}

func (c *crowd) isFirstRace(r *room) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return r.races == 1
}

func (c *crowd) finished(player racer.Player, run *racer.Run) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.runs[run.RaceID] == nil {
		c.runs[run.RaceID] = map[string]*racer.Run{}
	}
	c.runs[run.RaceID][player.ID], c.heardAt = run, time.Now()
}

func (c *crowd) reconnected(away time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.away = append(c.away, away)
}

// stop lets the races under way end, and starts no more.
func (c *crowd) stop() {
	c.mu.Lock()
	c.quota = 0
	c.mu.Unlock()
	c.wait()
}

// wait returns when everyone has left, and fails the test if races stop ending before that.
func (c *crowd) wait() {
	c.t.Helper()
	left := make(chan struct{})
	go func() {
		defer close(left)
		c.playing.Wait()
	}()
	for {
		select {
		case <-left:
			if c.t.Failed() {
				c.t.FailNow()
			}
			return
		case <-time.After(time.Second):
			c.mu.Lock()
			if time.Since(c.heardAt) > patience {
				c.giveUp(errors.New("the race never ended"))
			}
			c.mu.Unlock()
		}
	}
}

// waits returns how long each move took to be confirmed, once everyone has left.
func (c *crowd) waits() []time.Duration {
	var waits []time.Duration
	for _, runs := range c.runs {
		for _, run := range runs {
			waits = append(waits, run.Waits...)
		}
	}
	return waits
}

// wander returns a way through a deal with undos and restarts, which shift the
// board if one is applied twice. One in four ends in a resignation.
func wander(dice *rand.Rand, solution []racer.Move) []racer.Move {
	var moves []racer.Move
	if dice.IntN(4) == 0 {
		moves = append(moves, solution[0], solution[1], racer.Move{Action: "restart"})
	}
	for _, play := range solution {
		if dice.IntN(12) == 0 && len(moves) < len(solution)-1 {
			moves = append(moves, play, racer.Move{Action: "undo"})
		}
		moves = append(moves, play)
	}
	if dice.IntN(4) == 0 {
		moves = append(moves[:dice.IntN(len(moves))], racer.Move{Action: "resign"})
	}
	return moves
}

// between returns a duration from least up to most.
func between(dice *rand.Rand, least, most time.Duration) time.Duration {
	return least + time.Duration(dice.Int64N(int64(most-least)))
}
