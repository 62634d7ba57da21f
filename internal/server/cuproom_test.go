package server_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

// announced is a cup as its organiser first hears of it.
type announced struct {
	ID, RoomCode, State string
	Series              struct{ ID string }
}

func (a announced) path(rest string) string { return "/api/v1/cups/" + a.ID + rest }

// announceCup makes a cup with a round of each game.
func (n *node) announceCup(organiser guest, settings obj, games ...string) announced {
	n.t.Helper()
	var rounds []obj
	for _, game := range games {
		rounds = append(rounds, obj{"game": game})
	}
	settings["title"], settings["rounds"] = "Friday", rounds
	return answer[struct{ Cup announced }](n, "POST", "/api/v1/cups", settings, organiser.auth()...).Cup
}

// placesIn returns a cup's state, and each entrant's place in each round, with 0 for one that they missed.
func (n *node) placesIn(cup announced) (state string, places map[string][]int) {
	n.t.Helper()
	view := answer[struct {
		Cup       announced
		Standings []struct {
			Player struct{ Name string }
			Rounds []struct{ Place int }
		}
	}](n, "GET", cup.path(""), nil)
	places = map[string][]int{}
	for _, s := range view.Standings {
		for _, round := range s.Rounds {
			places[s.Player.Name] = append(places[s.Player.Name], round.Place)
		}
	}
	return view.Cup.State, places
}

// cupRoom is what a room's message says of its cup.
type cupRoom struct {
	Cup struct {
		ID, State                string
		Rounds, Round, NextRound int
		NextStartAt              int64
	}
	Members []struct{ PlayerID, Role, Barred string }
}

// awaitCupRoom waits until the latest room message satisfies want.
func (c *client) awaitCupRoom(want func(cupRoom) bool) cupRoom {
	c.t.Helper()
	var latest struct{ Room cupRoom }
	c.wait("the cup to change", func() bool {
		for _, m := range slices.Backward(c.heard) {
			if m.Type == "room" {
				latest.Room = cupRoom{}
				return json.Unmarshal([]byte(m.raw), &latest) == nil && want(latest.Room)
			}
		}
		return false
	})
	return latest.Room
}

// finishInOrder has racers take the deal and stop, each a pair short of the one before.
func finishInOrder(racers ...*client) {
	racers[0].t.Helper()
	for i, c := range racers {
		c.awaitBoard()
		c.advance(len(racers) - i)
		c.do("resign")
	}
	for _, c := range racers {
		c.await("result")
	}
}

func TestALiveCupRunsItselfWithNoOrganiser(t *testing.T) {
	inFakeTime(t, func(w *world) {
		startsAt := w.now().Add(45 * 24 * time.Hour)
		cup := w.a.announceCup(w.a.guest("Organiser"), obj{"pace": "live", "startsAt": startsAt.UnixMilli()}, "exit", "fourteen", "exit")
		early := w.b.join(w.b.guest("No-show"), cup.RoomCode, "")
		equal(w.t, "the first start", early.awaitCupRoom(func(r cupRoom) bool { return r.Cup.NextRound == 1 }).Cup.NextStartAt, startsAt.UnixMilli())
		early.hangUp()
		w.passIdly(startsAt.Sub(w.now()) - time.Minute)

		ann, bo := w.a.join(w.a.guest("Ann"), cup.RoomCode, ""), w.b.join(w.b.guest("Bo"), cup.RoomCode, "")
		w.a.join(w.a.guest("Watcher"), cup.RoomCode, "?watch=1")
		race := ann.awaitPhase("countdown").Race
		equal(w.t, "the deal's time", race.StartsAt, startsAt.Add(w.config.Countdown).UnixMilli())
		late := w.a.join(w.a.guest("Late"), cup.RoomCode, "")
		late.send(obj{"type": "say", "text": "Sorry"})
		equal(w.t, "chat", bo.await("chat").Lines[0].Text, "Sorry")
		finishInOrder(ann, bo)

		endedAt := ann.awaitPhase("results").Race.EndsAt
		next := ann.awaitCupRoom(func(r cupRoom) bool { return r.Cup.NextRound == 2 }).Cup
		equal(w.t, "the second start", next.NextStartAt, endedAt+20_000)
		equal(w.t, "the second game", ann.awaitPhase("countdown").Race.Game, "fourteen")
		late.await("result")
		finishInOrder(late, ann, bo)

		bo.hangUp()
		w.b.stop()
		finishInOrder(ann, late)
		ann.awaitCupRoom(func(r cupRoom) bool { return r.Cup.State == "finished" })
		ann.refused(obj{"type": "start"}, "not_host")
		equal(w.t, "rooms to come back to", codesOf(answer[message](w.a, "GET", "/api/v1/me/rooms", nil, ann.auth()...).Rooms), []string{})
		state, places := w.a.placesIn(cup)
		equal(w.t, "the state", state, "finished")
		equal(w.t, "places", places, map[string][]int{"Ann": {1, 2, 1}, "Bo": {2, 3, 0}, "Late": {0, 1, 2}, "No-show": {0, 0, 0}})
	})
}

func TestALiveCupThatNobodyComesToEnds(t *testing.T) {
	inFakeTime(t, func(w *world) {
		cup := w.a.announceCup(w.a.guest("Organiser"), obj{"pace": "live", "startsAt": w.now().UnixMilli(), "breakS": 1}, "exit", "exit")
		w.pass(70 * time.Second)
		state, _ := w.b.placesIn(cup)
		equal(w.t, "the state", state, "finished")
		equal(w.t, "the room's race", w.b.getRoom(cup.RoomCode).Race.ID, "")
	})
}

func TestALiveCupGoesOnWhenEveryNodeStopsDuringARound(t *testing.T) {
	inFakeTime(t, func(w *world) {
		settings := obj{"pace": "live", "startsAt": w.now().Add(time.Second).UnixMilli(), "timeLimitS": 30}
		cup := w.a.announceCup(w.a.guest("Organiser"), settings, "exit", "exit")
		ann := w.a.join(w.a.guest("Ann"), cup.RoomCode, "")
		ann.awaitBoard()
		ann.advance(1)
		w.passIdly(time.Hour)
		w.pass(5 * time.Second)

		ann = w.b.join(ann.guest, cup.RoomCode, "")
		ann.await("result")
		finishInOrder(ann)
		ann.awaitCupRoom(func(r cupRoom) bool { return r.Cup.State == "finished" })
		_, places := w.a.placesIn(cup)
		equal(w.t, "places", places, map[string][]int{"Ann": {1, 1}})
	})
}

func TestThoseWhomACupTurnsAwayWatch(t *testing.T) {
	onBothStores(t, func(w *world) {
		organiser := w.a.guest("Organiser")
		cup := w.a.announceCup(organiser, obj{"pace": "live", "format": "knockout", "hostStarts": true}, "exit", "exit")
		var cs []*client
		for i, name := range []string{"Ann", "Bo", "Cy", "Cheat", "Pest"} {
			cs = append(cs, w.on(i).join(w.on(i).guest(name), cup.RoomCode, ""))
		}
		ann, bo, cy, cheat, pest := cs[0], cs[1], cs[2], cs[3], cs[4]
		watches := func(c *client, why, message string) {
			w.t.Helper()
			c.awaitCupRoom(func(r cupRoom) bool {
				return slices.Contains(r.Members, struct{ PlayerID, Role, Barred string }{c.id, "watcher", why})
			})
			c.send(obj{"type": "seat", "seated": true})
			contains(w.t, "the refusal", c.await("error").Message, message)
		}

		equal(w.t, "disqualifying", w.b.call("PUT", cup.path("/disqualified/"+cheat.id), nil, organiser.auth()...).status, 204)
		watches(cheat, "disqualified", "disqualified")
		equal(w.t, "closing", w.b.call("PUT", cup.path("/closed"), nil, organiser.auth()...).status, 204)
		watches(w.a.join(w.a.guest("Late"), cup.RoomCode, ""), "", "closed entries")

		host := w.a.join(organiser, cup.RoomCode, "?watch=1")
		host.send(obj{"type": "kick", "playerId": pest.id})
		equal(w.t, "the close code", pest.awaitClose(), 4501)
		ann.refused(obj{"type": "start"}, "not_host")
		host.send(obj{"type": "start"})
		finishInOrder(ann, bo, cy)
		watches(cy, "knocked_out", "knocked out")

		host.awaitCupRoom(func(r cupRoom) bool { return r.Cup.NextRound == 2 })
		host.send(obj{"type": "start"})
		finishInOrder(bo, ann)
		host.awaitCupRoom(func(r cupRoom) bool { return r.Cup.State == "finished" })
		_, places := w.a.placesIn(cup)
		equal(w.t, "places", places, map[string][]int{"Ann": {1, 2}, "Bo": {2, 1}, "Cy": {3, 0}, "Cheat": {0, 0}, "Pest": {0, 0}})
	})
}

func TestWithdrawingFromALiveCupGivesUpTheSeat(t *testing.T) {
	inFakeTime(t, func(w *world) {
		organiser := w.a.guest("Organiser")
		cup := w.a.announceCup(organiser, obj{"pace": "live"}, "exit")
		ann, bo := w.a.join(organiser, cup.RoomCode, ""), w.b.join(w.b.guest("Bo"), cup.RoomCode, "")
		withdraw := func(c *client) int { return w.a.call("DELETE", cup.path("/entries"), nil, c.auth()...).status }

		equal(w.t, "withdrawing", withdraw(bo), 204)
		bo.hangUp()
		w.b.join(bo.guest, cup.RoomCode, "")
		ann.send(obj{"type": "start"})
		ann.awaitPhase("racing")
		equal(w.t, "withdrawing in mid-race", withdraw(ann), 409)
		finishInOrder(ann)
		ann.awaitCupRoom(func(r cupRoom) bool { return r.Cup.State == "finished" })
		_, places := w.a.placesIn(cup)
		equal(w.t, "places", places, map[string][]int{"Organiser": {1}})
	})
}

func TestSkippingACupTellsAllButItsOrganiser(t *testing.T) {
	inFakeTime(t, func(w *world) {
		organiser, ann := w.a.guest("Organiser"), w.b.guest("Ann")
		cup := w.a.announceCup(organiser, obj{"pace": "live", "repeat": "weekly", "startsAt": w.now().Add(time.Hour).UnixMilli()}, "exit")
		w.b.join(ann, cup.RoomCode, "")
		w.a.as(organiser, "POST", "cups/"+cup.ID+"/cancel", obj{"keepRepeating": true}, 200)
		contains(w.t, "an entrant's news", w.b.cupNews(ann), "cup_next Friday")
		equal(w.t, "the organiser's news", w.b.cupNews(organiser), "")

		w.a.as(organiser, "POST", "cups/"+cup.ID+"-2/cancel", obj{}, 200)
		equal(w.t, "once the next is cancelled too", w.b.cupNews(ann), "cup_cancelled Friday, cup_cancelled Friday")
	})
}

func TestACupsRoomForgetsAnOrganiserWhoNeverCameToIt(t *testing.T) {
	inFakeTime(t, func(w *world) {
		organiser := w.a.guest("Organiser")
		cup := w.a.announceCup(organiser, obj{"pace": "live"}, "exit")
		equal(w.t, "the owner", w.b.getRoom(cup.RoomCode).OwnerName, "Organiser")
		equal(w.t, "deleting", w.a.call("DELETE", "/api/v1/me", nil, organiser.auth()...).status, 204)
		equal(w.t, "the owner after that", w.b.getRoom(cup.RoomCode).OwnerName, "")
	})
}

func TestOnlyACupsRoomsAndRacesAreKeptFromTheFirstRelease(t *testing.T) {
	inFakeTime(t, func(w *world) {
		wantVersion := func(c *client, version int) {
			w.t.Helper()
			r := c.awaitPhase("racing")
			for _, key := range []string{keys.Room.Prefix + r.Code, keys.Race.Prefix + r.Race.ID} {
				rec, err := store.Get(w.t.Context(), w.open(), key)
				check(w.t, err)
				head, _, _ := strings.Cut(string(rec.Value), ",")
				equal(w.t, key, head, fmt.Sprint(`{"format":`, version))
			}
		}
		_, cs := w.race(exit, "Ann")
		wantVersion(cs[0], 1)
		ann := cs[0].guest
		live := w.a.announceCup(ann, obj{"pace": "live", "startsAt": w.now().Add(time.Second).UnixMilli()}, "exit")
		wantVersion(w.a.join(ann, live.RoomCode, ""), 2)
		wantVersion(w.a.beginAttempt(ann, w.a.announceCup(ann, obj{"pace": "anytime"}, "exit"), 1), 2)
	})
}
