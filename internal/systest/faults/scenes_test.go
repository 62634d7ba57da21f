package faults

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/testkit/apiclient"
)

// scene is something that newcomers do while the faults strike, from making their
// players onwards. Their races are audited with the crowd's.
type scene struct {
	name, game string
	play       func(*take)
}

var scenes = []scene{
	{"solo games", "exit", (*take).soloThenGhost},
	{"chats", "fourteen", (*take).chat},
	{"quick matches", "nestor", (*take).quickMatch}, // no other public room has this game
	{"leavings", "exit", (*take).leave},
	{"kicks", "fourteen", (*take).kick},
	{"bans", "exit", (*take).ban},
	{"bans lifted", "fourteen", (*take).banAndLift},
	{"deletions", "exit", (*take).deleteSelf},
	{"removals", "exit", (*take).removeWinner},
	{"restorations", "fourteen", (*take).removeAndRestore},
	{"live cups", "exit", (*take).liveCup},
	{"any-time cups", "fourteen", (*take).anytimeCup},
}

// take is one playing of a scene.
type take struct {
	*crowd
	scene
	ctx context.Context //nolint:containedctx // A take is one call, split into methods.
}

type object = map[string]any

// perform plays a scene once, and again for as long as the crowd wants it.
func (c *crowd) perform(ctx context.Context, s scene) {
	const interval = 4 * time.Second // at least, between the starts of two takes
	for again := true; again; again = ctx.Err() == nil && c.wantsEncore() {
		next := time.Now().Add(interval)
		s.play(&take{c, s, ctx})
		for c.wantsEncore() && time.Now().Before(next) {
			time.Sleep(interval / 40)
		}
	}
}

func (c *crowd) wantsEncore() bool { return c.encore != nil && c.encore() && !c.t.Failed() }

// ask repeats a request, on one node after another, until it succeeds or is refused for good.
func (k *take) ask(request func(context.Context, apiclient.Site) error) error {
	for node := rand.N(len(k.network.nodes)); ; node++ {
		ctx, cancel := context.WithTimeout(k.ctx, k.silence)
		err := request(ctx, k.network.site(node))
		cancel()
		if err == nil || apiclient.Status(err)/100 == 4 || k.ctx.Err() != nil {
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// insist is ask for a request that must succeed.
func (k *take) insist(request func(context.Context, apiclient.Site) error) {
	if err := k.ask(request); err != nil {
		k.t.Errorf("%s: %v", k.name, err)
	}
}

// cast makes the players of a room that is to hold so many races, and adds it to the crowd's.
func (k *take) cast(people, races int, settings apiclient.Settings) *room {
	settings.Game, settings.Difficulty = k.game, "medium"
	r := &room{scene: k.name, settings: settings, races: races, players: make([]apiclient.Player, people)}
	for i := range r.players {
		k.insist(func(ctx context.Context, site apiclient.Site) (err error) {
			r.players[i], err = site.NewPlayer(ctx)
			return err
		})
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	r.index, k.rooms = len(k.rooms), append(k.rooms, r)
	return r
}

// openRoom is cast for a private room, which it opens.
func (k *take) openRoom(people, races int, rated bool) *room {
	r := k.cast(people, races, apiclient.Settings{Seats: people, Rated: rated})
	k.insist(func(ctx context.Context, site apiclient.Site) (err error) {
		r.code, err = site.NewRoom(ctx, r.players[0], r.settings)
		return err
	})
	return r
}

func (k *take) daily() {
	r := k.cast(1, 1, apiclient.Settings{})
	r.mode = "daily"
	k.insist(func(ctx context.Context, site apiclient.Site) (err error) {
		r.code, err = site.Daily(ctx, r.players[0], k.game)
		return err
	})
	k.race(k.ctx, k.racer(r, 0, func(dice *rand.Rand, _ *room, solution []apiclient.Move) []apiclient.Move {
		return measured(dice, wander(dice, solution))
	}))
}

// soloThenGhost has one player play two solo games, and another try twice against the
// ghost of the second: first giving up, and then, if there is time, at a human pace.
func (k *take) soloThenGhost() {
	solo := k.openSolo("solo", object{"game": k.game})
	soloist := k.racer(solo, 0, brisk)
	var lastRace string
	soloist.Finished = func(run *apiclient.Run) {
		lastRace = run.RaceID
		k.finished(soloist.Player, run)
	}
	k.race(k.ctx, soloist)

	r := k.openSolo("ghost", object{"ghost": object{"raceId": lastRace, "playerId": soloist.Player.ID}})
	r.scene, r.ghostOf = "ghost races", lastRace
	attempts := 0
	r.plan = func(dice *rand.Rand, _ int, _ engine.Position, solution []apiclient.Move) ([]apiclient.Move, error) {
		attempts++
		switch {
		case attempts == 1:
			return apiclient.Spread(append(solution[:dice.IntN(len(solution))], apiclient.Move{Action: "resign"}), *outage), nil
		case k.wantsEncore():
			return measured(dice, wander(dice, solution)), nil
		}
		return brisk(dice, r, solution), nil
	}
	k.race(k.ctx, k.racer(r, 0, nil))
}

func (k *take) openSolo(mode string, body object) *room {
	r := k.cast(1, 2, apiclient.Settings{})
	r.mode = mode
	k.insist(func(ctx context.Context, site apiclient.Site) (err error) {
		r.code, err = site.Solo(ctx, r.players[0], body)
		return err
	})
	return r
}

// quickMatch has a roomful press Play now at once. Faults may scatter them, so each has a
// room of the crowd's to themselves, with no code.
func (k *take) quickMatch() {
	const seats = 8
	var people []*room
	for range seats {
		people = append(people, k.cast(1, 1, apiclient.Settings{Rated: true}))
	}
	var playing sync.WaitGroup
	for _, r := range people {
		r.public = true
		one, raced := k.racer(r, 0, brisk), false
		one.Again = func(int) bool { return !raced }
		one.Finished = func(run *apiclient.Run) {
			raced = true
			k.finished(one.Player, run)
		}
		playing.Go(func() {
			k.insist(func(ctx context.Context, site apiclient.Site) (err error) {
				one.Room, err = site.QuickMatch(ctx, one.Player, k.game)
				return err
			})
			k.race(k.ctx, one)
		})
	}
	playing.Wait()
}

// chat has three racers talk through two races. Each stays until they have heard it all.
func (k *take) chat() {
	const people = 3
	r := k.openRoom(people, 2, true)
	talkers := make([]talker, people)
	var playing sync.WaitGroup
	for seat := range talkers {
		one, me := k.racer(r, seat, brisk), &talkers[seat]
		me.id, me.awaited = one.Player.ID, people*linesEach
		one.Site, one.Overhear, one.Errand = k.network.site(seat), me.hear, me.speak
		playing.Go(func() { k.race(k.ctx, one) })
	}
	playing.Wait()

	for _, me := range talkers {
		what := fmt.Sprintf("the chat in room %s, to %s", r.code, me.id)
		equal(k.t, what, me.heard, talkers[0].heard)
		var own, want []string
		for _, l := range me.heard {
			if l.PlayerID == me.id {
				own = append(own, l.Text)
			}
		}
		for n := range linesEach {
			want = append(want, nthLine(n))
		}
		equal(k.t, what+": their own lines", own, want)
	}
}

const linesEach = 5

func nthLine(n int) string { return fmt.Sprint("line ", n) }

type chatLine struct {
	ID             int
	PlayerID, Text string
}

// talker says its lines in turn, each until it hears it.
type talker struct {
	id            string
	said, awaited int
	heard         []chatLine
}

func (t *talker) hear(frame []byte) {
	var m struct{ Lines []chatLine }
	_ = json.Unmarshal(frame, &m) // the racer has read it already
	for _, l := range m.Lines {
		if slices.Contains(t.heard, l) {
			continue // a new socket is sent the history
		}
		t.heard = append(t.heard, l)
		if l.PlayerID == t.id {
			t.said++
		}
	}
}

func (t *talker) speak(*apiclient.Run) (request any, busy bool) {
	if t.said < linesEach {
		return object{"type": "say", "text": nthLine(t.said), "key": nthLine(t.said)}, true
	}
	return nil, len(t.heard) < t.awaited
}
