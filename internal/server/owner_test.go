package server_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"
)

func (n *node) myRooms(g guest) []room {
	n.t.Helper()
	return answer[message](n, "GET", "/api/v1/me/rooms", nil, g.auth()...).Rooms
}

func TestAnOwnerReturnsToARoomThatOthersHaveUsed(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		code, cs := w.gather(exit, "Ann", "Bo", "Cy")
		ann, bo, cy := cs[0], cs[1], cs[2]
		ann.send(obj{"type": "leave"})
		r := bo.awaitRoom(func(r room) bool { return r.HostID == bo.id })
		equal(t, "the owner", []string{r.OwnerID, r.OwnerName}, []string{ann.id, "Ann"})
		startRace(bo, cy)
		bo.send(obj{"type": "kick", "playerId": cy.id})
		equal(t, "kicked during the race", cy.awaitClose(), 4501)
		equal(t, "the rooms of someone kept out", codesOf(w.b.myRooms(cy.guest)), []string{})
		bo.send(obj{"type": "settings", "locked": true})
		bo.awaitRoom(func(r room) bool { return r.Locked })

		equal(t, "the owner's rooms", codesOf(w.b.myRooms(ann.guest)), []string{code})
		ann = w.b.join(ann.guest, code, "")
		equal(t, "the host", ann.awaitPhase("racing").HostID, ann.id)
		removed := w.a.call("GET", "/api/v1/rooms/"+code+"/removed", nil, ann.auth()...)
		contains(t, "those removed", string(removed.body), `"Cy"`)
		ann.send(obj{"type": "readmit", "playerId": cy.id})
		ann.send(obj{"type": "hand_over", "playerId": bo.id})
		ann.awaitRoom(func(r room) bool { return r.OwnerID == bo.id && r.HostID == bo.id })
		equal(t, "readmitted", w.a.join(cy.guest, code, "").awaitPhase("racing").member(cy.id).Online, true)
	})
}

func TestAPlayersRoomsAreBoundedAndKeepThoseTheyOwn(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		ann, bo := w.a.guest("Ann"), w.a.guest("Bo")
		own := w.a.makeRoom(ann, exit)
		w.a.join(ann, w.a.quickMatch(ann, "exit"), "").hangUp()
		w.a.alone(ann, "solo", exit).hangUp()
		equal(t, "with a quick match and a solo game", codesOf(w.b.myRooms(ann)), []string{own})

		var visited []string
		for range 21 {
			visited = slices.Insert(visited, 0, w.a.makeRoom(bo, exit))
			w.a.join(ann, visited[0], "").hangUp()
			w.pass(time.Second)
		}
		equal(t, "a guest's", codesOf(w.b.myRooms(ann)), append(visited[:19:19], own))
		equal(t, "their maker's", codesOf(w.b.myRooms(bo)), visited[:20])

		equal(t, "a stranger's", w.a.call("GET", "/api/v1/me/rooms", nil).status, http.StatusUnauthorized)
	})
}

func TestATabThatReconnectsByItselfIsNoVisit(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann := w.a.guest("Ann")
		earlier := w.a.makeRoom(ann, exit)
		connect := func(query string) {
			w.a.join(ann, earlier, query).hangUp()
			time.Sleep(time.Second) // the visit is noted after the snapshot is sent
		}
		connect("?tab=1")
		later := w.a.makeRoom(ann, exit)
		connect("?tab=1&resume=1")
		equal(w.t, "after it reconnects", codesOf(w.b.myRooms(ann)), []string{later, earlier})
		connect("?tab=2")
		equal(w.t, "after she opens it", codesOf(w.b.myRooms(ann)), []string{earlier, later})
	})
}

func TestADeletedOwnerLeavesNoTraceAndTheRoomPassesOn(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		code, cs := w.race(exit, "Ann", "Bo")
		ann, bo := cs[0], cs[1]
		ann.advance(1)
		for _, c := range cs {
			c.do("resign")
		}
		for _, c := range cs {
			c.awaitPhase("results")
			c.send(obj{"type": "leave"})
			c.awaitClose()
		}
		equal(t, "deleting", w.b.call("DELETE", "/api/v1/me", nil, ann.auth()...).status, http.StatusNoContent)
		shown := string(w.a.call("GET", "/api/v1/rooms/"+code, nil).body)
		equal(t, "the room still names her", strings.Contains(shown, `"Ann"`), false)
		lists, err := w.open().GetMany(t.Context(), []string{"visited/" + ann.id, "visited/" + bo.id})
		check(t, err)
		equal(t, "whose lists are stored", []bool{lists[0].Version != 0, lists[1].Version != 0}, []bool{false, true})
		equal(t, "the next owner", w.a.join(bo.guest, code, "").awaitPhase("results").OwnerID, bo.id)
	})
}

func TestARenameReachesAnotherNodesRoomAtOnce(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		code, cs := w.race(exit, "Ann", "Bo")
		ann, bo := cs[0], cs[1]
		ann.clear()
		bo.do("resign")
		ann.awaitPhase("results")
		ann.send(obj{"type": "leave"})
		ann.awaitClose()
		for i := range 3 { // a poll could pass for a notice once
			name, asked := fmt.Sprint("Annie ", i), time.Now()
			answer[obj](w.a, "PATCH", "/api/v1/me", obj{"name": name}, ann.auth()...)
			bo.awaitRoom(func(r room) bool { return r.OwnerName == name })
			equal(t, "within 100 ms", time.Since(asked) < 100*time.Millisecond, true)
		}
		heard := bo.all("room")
		equal(t, "as owner, winner, scorer and racer", strings.Count(heard[len(heard)-1].raw, `"Annie 2"`), 4)
		equal(t, "in a newcomer's result", w.b.join(guest{}, code, "").await("result").Standings[0].Name, "Annie 2")
	})
}
