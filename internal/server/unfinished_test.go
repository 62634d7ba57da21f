package server_test

import (
	"net/http"
	"testing"
	"time"
)

func (n *node) unfinishedReruns(g guest) []string {
	n.t.Helper()
	return codesOf(answer[struct{ UnfinishedReruns []room }](n, "GET", "/api/v1/me", nil, g.auth()...).UnfinishedReruns)
}

func (n *node) giveUp(g guest, raceID string) {
	n.t.Helper()
	equal(n.t, "giving up", n.call("DELETE", "/api/v1/unfinished/"+raceID, nil, g.auth()...).status, http.StatusNoContent)
}

func (c *client) roomCode() string { return c.all("room")[0].Room.Code }

func (c *client) resign() {
	c.t.Helper()
	c.do("resign")
	c.await("result")
}

func TestYesterdaysDailyIsOfferedUntilItEnds(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		midnight := w.now().UTC().Truncate(day).Add(2 * day)
		w.passIdly(midnight.Add(-10 * time.Minute).Sub(w.now()).Truncate(time.Millisecond))
		ann := w.a.guest("Ann")
		begin := func() string { return answer[message](w.a, "POST", "/api/v1/daily/exit", nil, ann.auth()...).Room.Code }
		yesterday := begin()

		w.passIdly(11 * time.Minute)
		equal(t, "after midnight", w.b.unfinished(ann), []string{yesterday})
		today := begin()
		equal(t, "beside today's", w.b.unfinished(ann), []string{today, yesterday})
		w.passIdly(20 * time.Minute)
		equal(t, "after its limit", w.b.unfinished(ann), []string{today})
	})
}

func TestAnOldSoloRoomStartsNoSecondGame(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		ann := w.a.guest("Ann")
		old := w.a.alone(ann, "solo", exit)
		old.resign()
		current := w.b.alone(ann, "solo", exit)
		for _, request := range []obj{{"type": "ready", "ready": true}, {"type": "start"}} {
			contains(t, "the refusal", old.refused(request, "wrong_phase").Message, current.roomCode())
		}
		equal(t, "unfinished", w.a.unfinished(ann), []string{current.roomCode()})

		w.a.giveUp(ann, current.raceID)
		old.ready()
		old.awaitBoard()
		equal(t, "once that is given up", w.a.unfinished(ann), []string{old.roomCode()})
	})
}

func TestAGameInAForgottenRoomIsOfferedAgain(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann := w.a.guest("Ann")
		solo := w.a.alone(ann, "solo", exit)
		solo.resign()
		run := obj{"raceId": solo.raceID, "playerId": ann.id}
		ghost := w.a.alone(ann, "solo", obj{"ghost": run})
		ghost.resign()
		for range 10 {
			w.b.alone(ann, "solo", exit).resign()
		}
		w.b.alone(ann, "solo", obj{"from": run}).resign()

		for _, c := range []*client{solo, ghost} {
			c.ready()
			c.awaitBoard()
		}
		equal(w.t, "solo", w.b.unfinished(ann), []string{solo.roomCode()})
		equal(w.t, "the ghost race", w.b.unfinishedReruns(ann), []string{ghost.roomCode()})
	})
}

func TestEveryGameForOneIsOfferedAndCanBeGivenUp(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		ann, bo := w.a.guest("Ann"), w.a.guest("Bo")
		first := w.a.alone(ann, "solo", exit)
		first.resign()
		run := obj{"raceId": first.raceID, "playerId": ann.id}
		ghost, practice := w.a.alone(ann, "solo", obj{"ghost": run}), w.a.alone(ann, "solo", obj{"from": run})
		solo, daily := w.a.alone(ann, "solo", exit), w.a.alone(ann, "daily/exit", nil)

		w.b.giveUp(bo, solo.raceID)
		w.b.giveUp(ann, first.raceID)
		w.b.giveUp(ann, "no-such-race")
		equal(t, "with no token", w.b.call("DELETE", "/api/v1/unfinished/"+solo.raceID, nil).code(), "unauthorized")
		equal(t, "games", w.b.unfinished(ann), []string{daily.roomCode(), solo.roomCode()})
		equal(t, "reruns", w.b.unfinishedReruns(ann), []string{practice.roomCode(), ghost.roomCode()})

		for i, c := range []*client{ghost, practice, solo, daily} {
			w.on(i).giveUp(ann, c.raceID)
			equal(t, "games left at once", len(w.b.unfinished(ann))+len(w.b.unfinishedReruns(ann)), 3-i)
			equal(t, "the run", c.await("result").Standings[0].State, "resigned")
		}
	})
}

func TestADailyIsGivenUpOnlyAfterItsCountdown(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann := w.a.guest("Ann")
		begun := answer[message](w.a, "POST", "/api/v1/daily/exit", nil, ann.auth()...)
		equal(w.t, "in the countdown", w.b.call("DELETE", "/api/v1/unfinished/"+begun.Room.Race.ID, nil, ann.auth()...).code(), "wrong_phase")
		time.Sleep(3 * time.Second)
		w.b.giveUp(ann, begun.Room.Race.ID)
		today := answer[dailyReply](w.a, "GET", "/api/v1/daily/exit", nil, ann.auth()...)
		equal(w.t, "the attempt", today.Attempt.Standing.State, "resigned")
	})
}

func TestTheLatestRerunsAreOffered(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann := w.a.guest("Ann")
		first := w.a.alone(ann, "solo", exit)
		first.resign()
		var codes []string
		for range 17 {
			c := w.a.alone(ann, "solo", obj{"from": obj{"raceId": first.raceID, "playerId": ann.id}})
			codes = append([]string{c.roomCode()}, codes...)
			c.hangUp()
		}
		equal(w.t, "reruns", w.b.unfinishedReruns(ann), codes[:16])
	})
}
