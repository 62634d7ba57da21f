package faults

import (
	"context"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"

	"github.com/coder/websocket"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/testkit/apiclient"
)

// In these scenes one of two racers goes in the middle of a race.

const movesBeforeLeaving = 5

var admin = apiclient.Player{Token: "the-admin-token-of-the-fault-run"}

// departure is a room of two. In its last race the leaver makes a few moves, and then waits.
type departure struct {
	*take
	room         *room
	host, leaver *apiclient.Racer
	// request is what the leaver sends once they are waiting, if anything.
	request any
	// remove is what is done to them over HTTP meanwhile, if anything.
	remove func()

	waiting, gone atomic.Bool
}

func (k *take) departure(races int, rated bool) *departure {
	r := k.openRoom(2, races, rated)
	r.leaver = r.players[1].ID
	d := &departure{take: k, room: r, host: k.racer(r, 0, nil), leaver: k.racer(r, 1, nil)}
	var dealt [2]int
	r.plan = func(dice *rand.Rand, seat int, _ engine.Position, solution []apiclient.Move) ([]apiclient.Move, error) {
		dealt[seat]++
		if dealt[seat] < races {
			return measured(dice, solution), nil
		}
		if seat == 1 {
			solution = solution[:movesBeforeLeaving]
		}
		return apiclient.Spread(solution, between(dice, *outage, 2**outage)), nil
	}
	return d
}

// play returns once both racers have gone, the leaver with the given close code.
func (d *departure) play(code websocket.StatusCode) {
	var playing sync.WaitGroup
	beginWaiting := sync.OnceFunc(func() {
		d.waiting.Store(true)
		if d.remove != nil {
			playing.Go(d.remove)
		}
	})
	d.leaver.Errand = func(run *apiclient.Run) (any, bool) {
		if run != nil && len(run.Moves) == movesBeforeLeaving && len(run.Waits) == movesBeforeLeaving {
			beginWaiting()
		}
		if d.waiting.Load() {
			return d.request, true
		}
		return nil, true
	}
	playing.Go(func() { d.race(d.ctx, d.host) })
	d.expectTurnedAway(code)
	d.gone.Store(true)
	playing.Wait()
}

// expectTurnedAway plays the leaver until the server will have no more of them.
func (d *departure) expectTurnedAway(code websocket.StatusCode) {
	err := d.leaver.Play(d.ctx)
	unknown := d.room.deleted && apiclient.Status(err) == http.StatusUnauthorized
	if websocket.CloseStatus(err) != code && !unknown {
		d.t.Errorf("%s: %s in room %s ended with %v, want close code %d", d.name, d.room.leaver, d.room.code, err, code)
	}
}

func (k *take) leave() {
	d := k.departure(1, true)
	d.request = object{"type": "leave"}
	d.play(4503)
}

func (k *take) kick() {
	d := k.departure(1, false)
	d.host.Errand = func(*apiclient.Run) (any, bool) {
		if d.waiting.Load() {
			return object{"type": "kick", "playerId": d.room.leaver}, !d.gone.Load()
		}
		return nil, true
	}
	d.play(4501)
	d.expectTurnedAway(4501)
}

func (k *take) ban() { k.banInSecondRace() }

// banInSecondRace bans someone whom the first race has put on the rating board.
func (k *take) banInSecondRace() *departure {
	d := k.departure(2, true)
	d.remove = func() {
		d.setBanned(true)
		d.expectShutOut(http.StatusForbidden)
	}
	d.play(4504)
	d.expectTurnedAway(4504)
	return d
}

func (k *take) banAndLift() { k.banInSecondRace().setBanned(false) }

func (d *departure) setBanned(banned bool) {
	d.room.banned = banned
	d.insist(func(ctx context.Context, site apiclient.Site) error {
		return site.Call(ctx, http.MethodPost, "/api/v1/admin/players/"+d.room.leaver+"/ban", admin, object{"banned": banned}, nil)
	})
}

func (k *take) deleteSelf() {
	d := k.departure(1, true)
	d.room.deleted = true
	d.remove = func() {
		err := d.ask(func(ctx context.Context, site apiclient.Site) error {
			return site.Call(ctx, http.MethodDelete, "/api/v1/me", d.leaver.Player, nil, nil)
		})
		if err != nil && apiclient.Status(err) != http.StatusUnauthorized { // as it is if the first answer was lost
			d.t.Errorf("%s: %v", d.name, err)
		}
		d.expectShutOut(http.StatusUnauthorized)
	}
	d.play(4504)
}

// expectShutOut checks what must hold as soon as a ban or a deletion is answered.
func (d *departure) expectShutOut(status int) {
	err := d.ask(func(ctx context.Context, site apiclient.Site) error {
		_, err := site.Solo(ctx, d.leaver.Player, object{"game": d.game})
		return err
	})
	equal(d.t, d.name+": the answer to "+d.room.leaver+" asking for a game", apiclient.Status(err), status)
	if d.room.deleted {
		return // they were never rated
	}
	var board struct{ Pinned *entry }
	d.insist(func(ctx context.Context, site apiclient.Site) error {
		return site.Get(ctx, "/api/v1/leaderboards/"+d.game+"/rating?pin="+d.room.leaver, &board)
	})
	equal(d.t, d.name+": "+d.room.leaver+" on the rating board", board.Pinned, nil)
}
