package faults

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"testing"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/testkit/apiclient"
)

// plan returns a racer's moves in one room, given those that would clear the deal.
type plan func(dice *rand.Rand, room *room, solution []apiclient.Move) []apiclient.Move

// crowd is racers in rooms of their own, who race back to back.
type crowd struct {
	t       *testing.T
	network *network
	rooms   []*room // guarded by mu while scenes are playing
	scenes  []scene
	encore  func() bool // whether a scene that has ended is played again; nil for never
	playing sync.WaitGroup
	giveUp  context.CancelCauseFunc
	stage   func(scene)   // starts another scene, to be played once
	silence time.Duration // how long racers bear a socket or a request that says nothing

	mu      sync.Mutex
	quota   int                                  // races that may yet begin
	runs    map[string]map[string]*apiclient.Run // by race, then player
	away    []time.Duration
	heardAt time.Time // of the latest result
	excuse  string    // the latest that a move was put off with
}

type room struct {
	index    int
	code     string
	settings apiclient.Settings
	players  []apiclient.Player
	bots     []string
	public   bool
	races    int // that its racers have agreed to; guarded by the crowd's mu
	// plan, if set, stands in for the crowd's.
	plan func(dice *rand.Rand, seat int, opening engine.Position, solution []apiclient.Move) ([]apiclient.Move, error)

	// The rest is for the room of a scene, which decides on its races beforehand.
	scene   string
	mode    string // of its races, unless that is "race"
	ghostOf string // the race whose ghost is raced here
	leaver  string // who goes in the middle of the last race
	cup     *cup   // whose rounds its players race
	// banned and deleted say what the leaver is by the end.
	banned, deleted bool
	amended         bool // the operator changes its one race's result
}

var games = []string{"fourteen", "exit"}

// gather makes the players and their rated rooms.
func gather(t *testing.T, n *network, racers, seats int) *crowd {
	t.Helper()
	return gatherIn(t, n, racers, apiclient.Settings{Seats: seats, Rated: true})
}

func gatherIn(t *testing.T, n *network, racers int, settings apiclient.Settings) *crowd {
	t.Helper()
	c := &crowd{t: t, network: n, runs: map[string]map[string]*apiclient.Run{}}
	for i := range racers / settings.Seats {
		c.open(c.add(games[i%2], settings.Seats, settings))
	}
	return c
}

// add makes the players of a room that is yet to be opened.
func (c *crowd) add(game string, people int, settings apiclient.Settings) *room {
	c.t.Helper()
	settings.Game, settings.Difficulty = game, "medium"
	r := &room{index: len(c.rooms), settings: settings}
	for range people {
		player, err := c.network.site(0).NewPlayer(c.t.Context())
		check(c.t, err)
		r.players = append(r.players, player)
	}
	c.rooms = append(c.rooms, r)
	return r
}

func (c *crowd) open(r *room) {
	c.t.Helper()
	var err error
	r.code, err = c.network.site(0).NewRoom(c.t.Context(), r.players[0], r.settings)
	check(c.t, err)
}

// play sets everyone racing, for up to so many races in all.
func (c *crowd) play(races int, silence time.Duration, plan plan) {
	ctx, giveUp := context.WithCancelCause(c.t.Context())
	c.quota, c.giveUp, c.heardAt, c.silence = races, giveUp, time.Now(), silence
	c.stage = func(s scene) { c.playing.Go(func() { s.play(&take{c, s, ctx}) }) }
	c.t.Cleanup(c.playing.Wait)
	for _, r := range c.rooms {
		for seat := range r.players {
			one := c.racer(r, seat, plan)
			c.playing.Go(func() { c.race(ctx, one) })
		}
	}
	for _, s := range c.scenes {
		c.playing.Go(func() { c.perform(ctx, s) })
	}
}

// race plays a racer until they have had enough.
func (c *crowd) race(ctx context.Context, one *apiclient.Racer) {
	if err := one.Play(ctx); err != nil && c.t.Context().Err() == nil {
		c.t.Errorf("racer %s in room %s: %v", one.Player.ID, one.Room, err)
	}
}

func (c *crowd) racer(r *room, seat int, plan plan) *apiclient.Racer {
	// Half of the rooms keep to one node, so that no other is there to cover for its death.
	first := r.index + seat*(r.index/2%2)
	dice := rand.New(rand.NewPCG(*seed, uint64(r.index<<8|seat)))
	return &apiclient.Racer{
		Site: c.network.site(first), Player: r.players[seat], Room: r.code, Field: len(r.players), Bots: r.bots, Silence: c.silence,
		Again: func(races int) bool { return c.again(r, races) },
		Plan: func(ctx context.Context, opening engine.Position) ([]apiclient.Move, error) {
			solution, err := apiclient.Solve(ctx, opening)
			if err != nil {
				return nil, err
			}
			if r.plan != nil {
				return r.plan(dice, seat, opening, solution)
			}
			return plan(dice, r, solution), nil
		},
		Finished:    func(run *apiclient.Run) { c.finished(r.players[seat], run) },
		Reconnected: c.reconnected,
		Postponed:   c.postponed,
	}
}

// again gives all of a room's racers the same answer, so none is left waiting for another.
func (c *crowd) again(r *room, races int) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if races == r.races && c.quota > 0 && r.scene == "" {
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

func (c *crowd) finished(player apiclient.Player, run *apiclient.Run) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.runs[run.RaceID] == nil {
		c.runs[run.RaceID] = map[string]*apiclient.Run{}
	}
	c.runs[run.RaceID][player.ID], c.heardAt = run, time.Now()
}

func (c *crowd) reconnected(away time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.away = append(c.away, away)
}

func (c *crowd) postponed(code, message string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.excuse = code + ": " + message
}

// ended returns how many races racers have seen the end of.
func (c *crowd) ended() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return len(c.runs)
}

// awaitEnds waits for so many more races to end.
func (c *crowd) awaitEnds(more int) {
	c.t.Helper()
	want := c.ended() + more
	eventually(c.t, func() error { return expect(c.ended() >= want, "races have stopped ending") })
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
