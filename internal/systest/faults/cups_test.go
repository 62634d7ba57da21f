package faults

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"github.com/impatience-race/impatience/internal/testkit/apiclient"
)

// cup is one that a scene has made. Its organiser never connects.
type cup struct {
	ID, RoomCode, State string

	rounds   int
	knockout bool
}

// cupFaults kill a node at a write that moves a knockout on. Each plays one for the purpose.
func (c *crowd) cupFaults(f *fleet) []fault {
	var faults []fault
	for _, step := range cupSteps {
		faults = append(faults, fault{"kill at " + step.name, func() {
			title, step := rand.Text(), step
			step.has = append([]string{title}, step.has...)
			c.stage(scene{"knockouts", "exit", func(k *take) { k.knockout(title) }})
			f.killAt(step)
		}})
	}
	return faults
}

var cupSteps = []write{
	{"beginning a cup's round", []string{"{record:room/", `"begun":`}, nil},
	{"counting a cup's round", []string{"{record:cup/", `"endedAt"`}, nil},
}

// openCup makes players and their cup. settings is asked at each try, since its times may have passed.
func (k *take) openCup(people, rounds int, settings func() object) *room {
	r, organiser := k.cast(people, 0, apiclient.Settings{}), apiclient.Player{}
	k.insist(func(ctx context.Context, site apiclient.Site) (err error) {
		organiser, err = site.NewPlayer(ctx)
		return err
	})
	r.cup = &cup{rounds: rounds}
	k.insist(func(ctx context.Context, site apiclient.Site) error {
		body := settings()
		body["rounds"] = slices.Repeat([]object{{"game": k.game}}, rounds)
		return site.Call(ctx, http.MethodPost, "/api/v1/cups", organiser, body, &struct{ Cup *cup }{r.cup})
	})
	r.code = r.cup.RoomCode
	return r
}

func (k *take) liveCup() { k.raceLiveCup(k.openLiveCup(3, 3, "A live cup", "points")) }

func (k *take) knockout(title string) {
	r := k.openLiveCup(3, 2, title, "knockout")
	r.cup.knockout = true
	k.raceLiveCup(r)
}

func (k *take) openLiveCup(people, rounds int, title, format string) *room {
	return k.openCup(people, rounds, func() object {
		return object{"title": title, "pace": "live", "format": format, "startsAt": time.Now().Add(time.Second).UnixMilli(), "breakS": 1}
	})
}

// raceLiveCup keeps everyone in the room until it says that the cup is over. Whoever a fault keeps away misses a round.
func (k *take) raceLiveCup(r *room) {
	var playing sync.WaitGroup
	for seat := range r.players {
		one, state := k.racer(r, seat, brisk), ""
		one.Field, one.Again = 0, func(int) bool { return state != "finished" }
		one.Overhear = func(frame []byte) {
			var m struct{ Room struct{ Cup *cup } }
			if _ = json.Unmarshal(frame, &m); m.Room.Cup != nil { // the racer has read it already
				state = m.Room.Cup.State
			}
		}
		playing.Go(func() { k.race(k.ctx, one) })
	}
	playing.Wait()
}

// anytimeCup has three players attempt two rounds, of which the cup's end may cut the second
// short. A fourth begins the first and never connects.
func (k *take) anytimeCup() {
	var endsAt time.Time
	r := k.openCup(4, 2, func() object {
		endsAt = time.Now().Add(10 * time.Second)
		return object{"title": "An any-time cup", "pace": "anytime", "endsAt": endsAt.UnixMilli()}
	})
	r.mode, r.races = "cup", 1 // in each attempt's room
	var playing sync.WaitGroup
	playing.Go(func() { k.attempt(r, r.players[0], 1, endsAt) })
	for seat := 1; seat < len(r.players); seat++ {
		playing.Go(func() {
			for round := 1; round <= r.cup.rounds; round++ {
				one := k.racer(r, seat, brisk)
				one.Room = k.attempt(r, one.Player, round, endsAt)
				if one.Room != "" {
					k.race(k.ctx, one)
				}
			}
		})
	}
	playing.Wait()
	k.insist(func(ctx context.Context, site apiclient.Site) error {
		err := site.Get(ctx, "/api/v1/cups/"+r.cup.ID, &struct{ Cup *cup }{r.cup})
		if err == nil && r.cup.State != "finished" {
			err = fmt.Errorf("cup %s is %s", r.cup.ID, r.cup.State)
		}
		return err
	})
}

// attempt returns the room of a player's attempt, or "" if they come too late.
func (k *take) attempt(r *room, p apiclient.Player, round int, endsAt time.Time) string {
	const countdown = 3 * time.Second
	var answer struct{ Room struct{ Code string } }
	err := k.ask(func(ctx context.Context, site apiclient.Site) error {
		return site.Call(ctx, http.MethodPost, fmt.Sprintf("/api/v1/cups/%s/rounds/%d/attempt", r.cup.ID, round), p, nil, &answer)
	})
	if err != nil && (apiclient.Status(err) != http.StatusConflict || time.Until(endsAt) > countdown+time.Second) {
		k.t.Errorf("%s: %v", k.name, err)
	}
	return answer.Room.Code
}
