package server_test

import (
	"strings"
	"testing"
	"time"
)

func TestAReloadKeepsBoardSeatAndClock(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		code, cs := w.race(exit, "Ann", "Bo")
		race := cs[0].awaitPhase("racing").Race
		cs[0].advance(7)
		cs[0].hangUp()
		cs[1].awaitRoom(func(r room) bool { return !r.member(cs[0].id).Online })

		ann := w.b.join(cs[0].guest, code, "")
		equal(t, "the first message", ann.all("")[0].Type, "room")
		equal(t, "seq", ann.awaitBoard().Seq, 7)
		equal(t, "board", ann.position, cs[0].position)
		r := cs[1].awaitRoom(func(r room) bool { return r.member(ann.id).Online })
		equal(t, "seat", r.member(ann.id).Role, "racer")
		equal(t, "race", r.Race, race)
		ann.clear()
	})
}

func TestANewTabTakesOverAndAReconnectDoesNotTakeBack(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		g := w.a.guest("Ann")
		code := w.a.makeRoom(g, exit)
		first := w.a.join(g, code, "?tab=one")
		startRace(first)
		first.advance(2)

		second := w.b.join(g, code, "?tab=two")
		equal(t, "the old tab's error", first.await("error").Code, "moved")
		equal(t, "the old tab's close code", first.awaitClose(), 4500)
		equal(t, "an automatic reconnect", w.a.connect(g, "/api/v1/rooms/"+code+"/ws?tab=one&resume=1").awaitClose(), 4500)
		second.awaitBoard()
		second.advance(1)

		again := w.a.join(g, code, "?tab=two&resume=1")
		equal(t, "the same tab's dead socket", second.awaitClose(), 4001)
		equal(t, "seq", again.awaitBoard().Seq, 3)

		back := w.b.join(g, code, "?tab=one")
		equal(t, "taking play back", again.awaitClose(), 4500)
		equal(t, "seq", back.awaitBoard().Seq, 3)
	})
}

func TestARestartKeepsEveryAcknowledgedMove(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		code, cs := w.race(exit, "Ann", "Bo")
		cs[0].advance(9)
		w.a.stop()
		w.b.stop()
		equal(t, "close code", cs[0].awaitClose(), 4000)
		if w.redis != nil {
			w.redis.Restart()
		}

		n := w.newNode(w.open())
		ann, bo := n.join(cs[0].guest, code, ""), n.join(cs[1].guest, code, "")
		equal(t, "seq", ann.awaitBoard().Seq, 9)
		bo.awaitBoard()
		ann.clear()
		bo.clear()
		equal(t, "the winner", bo.await("result").Standings[0].PlayerID, ann.id)
	})
}

func TestTheDeadlineFiresWithNobodyConnected(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		code, cs := w.race(obj{"game": "exit", "timeLimitS": 30}, "Ann", "Bo")
		cs[1].advance(1)
		w.a.stop()
		w.b.stop()
		n := w.newNode(w.open())
		time.Sleep(35 * time.Second)

		stored := answer[message](n, "GET", "/api/v1/races/"+cs[0].raceID, nil)
		equal(t, "the leader", stored.Standings[0].PlayerID, cs[1].id)
		ann := n.join(cs[0].guest, code, "")
		equal(t, "the result on returning", ann.await("result").Standings, stored.Standings)
		equal(t, "races in the series", ann.awaitPhase("results").Series.RaceCount, 1)
	})
}

func TestARacerOfflineForTwoMinutesCarriesOn(t *testing.T) {
	inFakeTime(t, func(w *world) {
		code, cs := w.race(obj{"game": "exit", "public": true, "seats": 2}, "Ann", "Bo")
		cs[0].advance(3)
		cs[0].hangUp()
		time.Sleep(2 * time.Minute)
		ann := w.b.join(cs[0].guest, code, "?resume=1")
		equal(w.t, "seq", ann.awaitBoard().Seq, 3)
		ann.clear()
	})
}

func TestMovesWaitWhileRedisIsAway(t *testing.T) {
	onRedis(t, func(w *world) {
		t := w.t
		_, cs := w.race(exit, "Ann", "Bo")
		ann, bo := cs[0], cs[1]
		line := ann.solution()
		w.redis.Stop()
		moves := []obj{ann.next("remove", line[0].Cards()...), ann.next("remove", line[1].Cards()...)}
		moves[1]["seq"] = 2
		for i, move := range moves {
			equal(t, "seq", ann.refused(move, "unavailable").Seq, i+1)
		}
		equal(t, "readiness", w.a.call("GET", "/readyz", nil).status, 503)
		equal(t, "no store error was counted", strings.Contains(string(w.a.call("GET", "/metrics", nil).body), "store_errors_total 0"), false)
		equal(t, "liveness", w.a.call("GET", "/healthz", nil).status, 200)

		w.redis.Restart()
		for _, move := range moves {
			ann.sendUntilStored(move)
		}
		equal(t, "boards, each of which would be a rollback", len(ann.all("board")), 1)
		bo.awaitProgress(ann.id, 48)
	})
}

func (c *client) sendUntilStored(move obj) {
	c.t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		c.send(move)
		m := c.await("ack", "error")
		if m.Type == "ack" {
			return
		}
		equal(c.t, "the error", m.Code, "unavailable")
	}
	c.t.Fatal("the move was never stored")
}

func TestANodeCatchesUpOnNoticesItMissed(t *testing.T) {
	onRedis(t, func(w *world) {
		proxy := w.redis.Proxy()
		w.b = w.newNode(w.openRedis(proxy.URL()))
		_, cs := w.race(exit, "Ann", "Bo")
		proxy.Blackhole()
		cs[0].advance(4)
		proxy.Heal()
		cs[1].awaitProgress(cs[0].id, 44)
	})
}
