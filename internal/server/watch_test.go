package server_test

import (
	"fmt"
	"reflect"
	"regexp"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/app"
)

// awaitCardsOf waits to be shown a racer's board as it now is.
func (c *client) awaitCardsOf(racer *client) {
	c.t.Helper()
	for {
		for _, b := range c.await("boards").Boards {
			if b.PlayerID == racer.id && reflect.DeepEqual(b.Piles, racer.position.Layout().Piles) {
				return
			}
		}
	}
}

func TestWatchersAndFinishedRacersSeeTheBoards(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		code, cs := w.race(exit, "Ann", "Bo", "Cy")
		ann, bo, cy := cs[0], cs[1], cs[2]
		stranger := w.b.join(guest{}, code, "")
		equal(t, "boards on arriving", len(stranger.await("boards").Boards), 3)
		annsSecondScreen := w.b.join(ann.guest, code, "?watch=1")

		bo.do("resign")
		cy.advance(2)
		stranger.awaitCardsOf(cy)
		bo.awaitCardsOf(cy)
		for _, c := range []*client{ann, annsSecondScreen} {
			c.awaitProgress(cy.id, 48)
			equal(t, "boards shown to someone still racing", len(c.all("boards")), 0)
		}
		ann.advance(1)
		ann.awaitRoom(func(r room) bool { return r.Audience == 2 })
	})
}

func TestARatedRaceShowsCardsOnlyToThoseWhoCleared(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		code, cs := w.race(obj{"game": "exit", "rated": true}, "Ann", "Bo", "Cy")
		ann, bo, cy := cs[0], cs[1], cs[2]
		stranger := w.b.join(guest{}, code, "")
		contains(t, "the refusal", cy.refused(cy.next("hint"), "illegal_move").Message, "rated")
		cy.awaitBoard()
		ann.refused(obj{"type": "kick", "playerId": cy.id}, "wrong_phase")

		bo.do("resign")
		ann.clear()
		cy.advance(2)
		ann.awaitCardsOf(cy)
		for _, c := range []*client{bo, stranger} {
			c.awaitProgress(cy.id, 48)
			equal(t, "boards", len(c.all("boards")), 0)
		}
	})
}

func TestWatchersAreLimited(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		code, _ := w.gather(exit, "Ann")
		w.a.join(guest{}, code, "")
		w.a.join(guest{}, code, "")
		third := w.a.connect(guest{}, "/api/v1/rooms/"+code+"/ws")
		contains(t, "the refusal", third.await("error").Message, "2 watchers")
		equal(t, "close code", third.awaitClose(), 4004)
		bo := w.a.join(w.a.guest("Bo"), code, "")
		equal(t, "a racer still gets in", bo.awaitPhase("lobby").member(bo.id).Role, "racer")
	}, func(c *app.Config) { c.MaxWatchers = 2 })
}

func TestAHundredRacers(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		names := make([]string, 100)
		for i := range names {
			names[i] = fmt.Sprint("Racer ", i)
		}
		_, cs := w.race(obj{"game": "exit", "seats": 100}, names...)
		line := cs[0].solution()
		for i, c := range cs {
			c.play(line[:i%3]...)
		}
		cs[57].clear()
		time.Sleep(time.Minute)
		result := cs[0].await("result")
		equal(t, "standings", len(result.Standings), 100)
		equal(t, "the winner", result.Standings[0].PlayerID, cs[57].id)
		equal(t, "the result on the other node", cs[99].await("result").raw, result.raw)
	})
}

func TestAWatcherSeesTheLastCardsGoBeforeTheResult(t *testing.T) {
	inFakeTime(t, func(w *world) {
		code, cs := w.race(exit, "Ann")
		watcher := w.b.join(guest{}, code, "")
		cs[0].clear()
		watcher.await("result")
		boards := watcher.all("boards")
		equal(w.t, "cards on the last board", regexp.MustCompile(`"[2-9TJQKA][CDHS]"`).MatchString(boards[len(boards)-1].raw), false)
	})
}
