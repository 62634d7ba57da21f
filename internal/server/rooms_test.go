package server_test

import (
	"fmt"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/app"
)

func unlimited(c *app.Config) { c.AddressLimit, c.MessageRate = 0, 10_000 }

func TestNothingStartsUntilAllAreReadyAndALateArrivalWaits(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		code, cs := w.gather(exit, "Ann", "Bo")
		cs[0].ready()
		time.Sleep(2 * time.Minute)
		equal(t, "with one of two ready", w.a.getRoom(code).Phase, "lobby")
		cs = append(cs, w.a.join(w.a.guest("Cy"), code, ""))
		cs[1].ready()
		time.Sleep(2 * time.Minute)
		equal(t, "with two of three ready", w.a.getRoom(code).Phase, "lobby")
		cs[1].refused(obj{"type": "start"}, "not_host")
		cs[2].ready()
		for _, c := range cs {
			c.awaitBoard()
		}

		di := w.b.join(w.b.guest("Di"), code, "")
		late := di.awaitPhase("racing").member(di.id)
		equal(t, "the late arrival", []any{late.Role, late.Waiting}, []any{"watcher", true})
		di.refused(obj{"type": "ready", "ready": true}, "wrong_phase")
		for _, c := range cs {
			c.do("resign")
		}
		equal(t, "next round", di.awaitPhase("results").member(di.id).Role, "racer")
		startRace(append(cs, di)...)
		equal(t, "racers", len(di.awaitPhase("racing").Race.Racers), 4)
	})
}

func TestFourRematchesAtOnceMakeOneRace(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		_, cs := w.gather(obj{"game": "fourteen", "difficulty": "easy"}, "Ann", "Bo", "Cy", "Di")
		races := map[string]bool{}
		const rounds = 100
		for range rounds {
			startRace(cs...)
			races[cs[0].raceID] = true
			for _, c := range cs {
				equal(t, "race and deal", []any{c.raceID, c.position}, []any{cs[0].raceID, cs[0].position})
				c.send(c.next("resign"))
			}
			for _, c := range cs {
				equal(t, "seats", len(c.await("result").Standings), 4)
			}
		}
		equal(t, "races", len(races), rounds)
		equal(t, "races in the series", cs[3].awaitPhase("results").Series.RaceCount, rounds)
	}, unlimited, func(c *app.Config) { c.Countdown = 0 })
}

func TestAHostWhoLeavesIsSucceeded(t *testing.T) {
	for _, when := range []string{"before", "during"} {
		t.Run(when, func(t *testing.T) {
			inFakeTime(t, func(w *world) {
				t := w.t
				_, cs := w.gather(exit, "Ann", "Bo", "Cy")
				ann, bo, cy := cs[0], cs[1], cs[2]
				if when == "during" {
					startRace(cs...)
				}
				ann.hangUp()
				left := time.Now()
				cy.awaitRoom(func(r room) bool { return r.HostID == bo.id })
				equal(t, "within 15 s", time.Since(left) <= 15*time.Second, true)

				bo.send(obj{"type": "kick", "playerId": cy.id})
				equal(t, "close code", cy.awaitClose(), 4501)
				if when == "before" {
					startRace(bo)
				}
				bo.clear()
			})
		})
	}
}

func TestAReloadDoesNotCostTheHostTheirRole(t *testing.T) {
	inFakeTime(t, func(w *world) {
		code, cs := w.race(exit, "Ann", "Bo")
		cs[0].hangUp()
		time.Sleep(5 * time.Second)
		w.b.join(cs[0].guest, code, "")
		time.Sleep(time.Minute)
		for _, m := range cs[1].all("room") {
			equal(w.t, "host", m.Room.HostID, cs[0].id)
		}
	})
}

func TestAnIdlerCannotBlockTheNextRace(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		_, cs := w.race(exit, "Idle host", "Bo", "Cy")
		idler, bo, cy := cs[0], cs[1], cs[2]
		bo.clear()
		cy.clear()
		cleared := time.Now()
		equal(t, "idle", bo.awaitPhase("results").member(idler.id).Idle, true)
		equal(t, "the closing time", time.Since(cleared), time.Minute)

		startRace(bo, cy)
		r := idler.awaitPhase("racing")
		equal(t, "racers", len(r.Race.Racers), 2)
		equal(t, "the idler", r.member(idler.id).Role, "watcher")
		equal(t, "the host is still the idler", r.HostID == idler.id, false)
	})
}

func TestNobodyWaitsForARacerWhoLeftOrWasRemoved(t *testing.T) {
	onBothStores(t, func(w *world) {
		_, cs := w.gather(exit, "Ann", "Leaves early", "Leaves", "Removed")
		ann := cs[0]
		ann.send(obj{"type": "start"})
		cs[1].awaitRoom(func(r room) bool { return r.Race.ID != "" })
		cs[1].send(obj{"type": "leave"})
		ann.awaitBoard()
		cs[2].send(obj{"type": "leave"})
		ann.send(obj{"type": "kick", "playerId": cs[3].id})
		ann.do("resign")
		for _, s := range ann.await("result").Standings {
			equal(w.t, s.Name, s.State, "resigned")
		}
	})
}

func TestSeatsAreNeverOversold(t *testing.T) {
	onBothStores(t, func(w *world) {
		code, cs := w.gather(obj{"game": "exit", "seats": 3}, "Host")
		var joining sync.WaitGroup
		for i := range 12 {
			g := w.a.guest(fmt.Sprint("Guest ", i))
			joining.Go(func() { w.on(i).join(g, code, "") })
		}
		joining.Wait()
		racers := 0
		for _, m := range cs[0].awaitRoom(func(r room) bool { return len(r.Members) == 13 }).Members {
			if m.Role == "racer" {
				racers++
			}
		}
		equal(w.t, "racers", racers, 3)
	})
}

func TestAFreedSeatGoesToWhoeverWaits(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		code, cs := w.gather(obj{"game": "exit", "seats": 2}, "Ann", "Bo", "Cy")
		ann, bo, cy := cs[0], cs[1], cs[2]
		cy.refused(obj{"type": "ready", "ready": true}, "room_full")
		bo.send(obj{"type": "seat", "seated": false})
		cy.awaitRoom(func(r room) bool { return r.member(cy.id).Role == "racer" })
		bo = w.a.join(bo.guest, code, "")
		equal(t, "waiting for a seat after a reload", bo.awaitPhase("lobby").member(bo.id).Waiting, false)
		bo.send(obj{"type": "seat", "seated": true})
		bo.awaitRoom(func(r room) bool { return r.member(bo.id).Waiting })
		ann.send(obj{"type": "leave"})
		equal(t, "close code", ann.awaitClose(), 4503)
		r := bo.awaitRoom(func(r room) bool { return len(r.Members) == 2 })
		equal(t, "role", r.member(bo.id).Role, "racer")
		equal(t, "host", r.HostID, bo.id)
	})
}

func TestHostTools(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		code, cs := w.gather(exit, "Ann", "Bo", "Cy")
		ann, bo, cy := cs[0], cs[1], cs[2]
		for _, request := range []obj{
			{"type": "start"},
			{"type": "settings", "locked": true},
			{"type": "kick", "playerId": cy.id},
			{"type": "hand_over", "playerId": bo.id},
			{"type": "add_bot", "level": "easy"},
		} {
			bo.refused(request, "not_host")
			w.a.join(guest{}, code, "").refused(request, "not_member")
			w.b.join(ann.guest, code, "?watch=1").refused(request, "not_member")
		}

		ann.send(obj{"type": "kick", "playerId": bo.id})
		equal(t, "kicked", bo.awaitClose(), 4501)
		for _, query := range []string{"", "?watch=1"} {
			equal(t, "kept out", w.a.connect(bo.guest, "/api/v1/rooms/"+code+"/ws"+query).awaitClose(), 4501)
		}

		ann.send(obj{"type": "settings", "locked": true})
		cy.awaitRoom(func(r room) bool { return r.Locked })
		di := w.b.join(w.b.guest("Di"), code, "")
		di.refused(obj{"type": "say", "text": "let me in"}, "not_member")
		cy = w.b.join(cy.guest, code, "")
		equal(t, "a member of a locked room", cy.awaitPhase("lobby").member(cy.id).Role, "racer")

		ann.send(obj{"type": "hand_over", "playerId": cy.id})
		cy.awaitRoom(func(r room) bool { return r.HostID == cy.id })
		ann.refused(obj{"type": "start"}, "not_host")
		startRace(cy)
	})
}

func TestSettings(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		_, cs := w.gather(exit, "Ann", "Bo")
		ann, bo := cs[0], cs[1]
		for _, bad := range []obj{
			{"game": "snap"},
			{"seats": 0},
			{"seats": 101},
			{"difficulty": "brutal"},
			{"timeLimitS": 29},
			{"timeLimitS": 1801},
			{"firstTo": -1},
			{"dealCode": "exit-?"},
			{"game": "fourteen", "dealCode": "exit-7K3M9QX2AB4D"},
			{"title": strings.Repeat("x", 41)},
		} {
			if bad["game"] == nil {
				bad["game"] = "exit"
			}
			equal(t, fmt.Sprint("a room with ", bad), w.a.call("POST", "/api/v1/rooms", bad, ann.auth()...).code(), "bad_request")
			bad["type"] = "settings"
			ann.refused(bad, "bad_request")
		}
		ann.refused(obj{"type": "settings", "seats": 1}, "bad_request")

		for _, change := range []obj{{"game": "fourteen"}, {"difficulty": "easy"}, {"rated": true}, {"timeLimitS": 90}} {
			bo.ready()
			ann.awaitRoom(func(r room) bool { return r.member(bo.id).Ready })
			change["type"] = "settings"
			ann.send(change)
			ann.awaitRoom(func(r room) bool { return !r.member(bo.id).Ready })
		}

		startRace(ann, bo)
		r := bo.awaitPhase("racing")
		equal(t, "time limit", r.Race.EndsAt-r.Race.StartsAt, 90_000)
		ann.refused(obj{"type": "settings", "game": "exit"}, "wrong_phase")
	})
}

func TestFirstToTwo(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		_, cs := w.gather(obj{"game": "exit", "firstTo": 2}, "Ann", "Bo")
		var r room
		for round, winner := range []int{0, 1, 1} {
			startRace(cs...)
			cs[winner].clear()
			cs[1-winner].do("resign")
			r = cs[0].awaitPhase("results")
			equal(t, "the series is won", r.Series.WinnerID != "", round == 2)
		}
		equal(t, "the series", fmt.Sprint(r.Series), fmt.Sprintf("{3 %s [{%[1]s 2} {%s 1}]}", cs[1].id, cs[0].id))
		startRace(cs...)
		equal(t, "the next series", fmt.Sprint(cs[0].awaitPhase("racing").Series), "{0  []}")
	})
}

func TestChatAndReactions(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		code, cs := w.gather(exit, "Ann", "Bo")
		ann, bo := cs[0], cs[1]
		for i := range 55 {
			w.pass(time.Second)
			ann.send(obj{"type": "say", "text": fmt.Sprintf("<b>%d</b> =1+1", i)})
			line := bo.await("chat").Lines[0]
			equal(t, "a line", []string{line.PlayerID, line.Name, line.Text}, []string{ann.id, "Ann", fmt.Sprintf("<b>%d</b> =1+1", i)})
		}
		kept := w.b.join(guest{}, code, "").await("chat").Lines
		equal(t, "lines kept", len(kept), 50)
		equal(t, "the oldest", kept[0].Text, "<b>5</b> =1+1")

		contains(t, "the refusal", ann.refused(obj{"type": "say", "text": strings.Repeat("x", 301)}, "bad_request").Message, "300")
		ann.refused(obj{"type": "react", "reaction": "<b>"}, "bad_request")
		ann.send(obj{"type": "react", "reaction": "clap"})
		m := bo.await("reaction")
		equal(t, "the reaction", []string{m.PlayerID, m.Reaction}, []string{ann.id, "clap"})

		ann.send(obj{"type": "rename", "name": " Annie "})
		bo.awaitRoom(func(r room) bool { return r.member(ann.id).Name == "Annie" })
		contains(t, "the player", string(w.b.call("GET", "/api/v1/players/"+ann.id, nil).body), `"Annie"`)
	})
}

func TestChatIsPaced(t *testing.T) {
	inFakeTime(t, func(w *world) {
		_, cs := w.gather(exit, "Ann")
		for range 10 {
			cs[0].send(obj{"type": "react", "reaction": "wow"})
		}
		cs[0].refused(obj{"type": "say", "text": "and another thing"}, "rate_limited")
	})
}

func TestARoomCodeIsReadAsPeopleTypeIt(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		code, _ := w.gather(exit, "Ann")
		for _, typed := range []string{
			strings.ToLower(code),
			" " + code[:3] + " " + code[3:] + " ",
			code[:3] + "-" + code[3:],
			site + "/r/" + code + "?from=chat",
		} {
			g := w.b.guest("Bo")
			equal(t, typed, w.b.join(g, url.PathEscape(typed), "").awaitPhase("lobby").Code, code)
		}
		for _, unknown := range []string{"ZZZZZZ", "nonsense"} {
			_, status := w.b.upgrade("/api/v1/rooms/" + unknown + "/ws")
			equal(t, unknown, status, 404)
		}
	})
}

func TestAnEmptyRoomsLinkWorksForAMonth(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		code, cs := w.gather(exit, "Ann")
		cs[0].hangUp()
		quick := w.a.quickMatch(cs[0].guest, "exit")
		w.passIdly(25 * time.Hour)
		equal(t, "a quick match's room a day later", w.a.call("GET", "/api/v1/rooms/"+quick, nil).status, 404)
		w.passIdly(28 * 24 * time.Hour)
		bo := w.b.join(w.b.guest("Bo"), code, "")
		equal(t, "host", bo.awaitPhase("lobby").HostID, bo.id)
		w.passIdly(31 * 24 * time.Hour)
		equal(t, "a month later", w.a.call("GET", "/api/v1/rooms/"+code, nil).status, 404)
		equal(t, "its owner's rooms", len(w.a.myRooms(cs[0].guest)), 0)
	})
}
