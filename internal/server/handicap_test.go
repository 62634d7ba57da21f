package server_test

import (
	"strings"
	"testing"
	"time"
)

func TestASlowRacerHasTheFinishWindowThatTheHostChose(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		_, cs := w.race(obj{"game": "exit", "finishWindowS": 200}, "Fast", "Slow")
		cs[0].clear()
		w.pass(190 * time.Second)
		cs[1].clear()
		equal(t, "the slow racer", cs[0].await("result").Standings[1].State, "cleared")
	})
}

func TestAShortFinishWindowEndsTheRaceOnTime(t *testing.T) {
	inFakeTime(t, func(w *world) {
		_, cs := w.race(obj{"game": "exit", "finishWindowS": 10}, "Fast", "Slow")
		cs[0].clear()
		cleared := time.Now()
		equal(w.t, "the slow racer", cs[1].await("result").Standings[1].State, "timed_out")
		equal(w.t, "the window", time.Since(cleared), 10*time.Second)
	})
}

// delayStart has the host give someone a later start, and waits until it is stored.
func delayStart(host *client, playerID string, seconds int) {
	host.t.Helper()
	host.send(obj{"type": "start_delay", "playerId": playerID, "startDelayS": seconds})
	host.send(obj{"type": "ping"})
	host.await("pong")
}

func TestALateStarterSeesNoCardByAnyRouteUntilTheirStart(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		const deal = "exit-000000000001"
		code, cs := w.gather(obj{"dealCode": deal}, "Child", "Expert")
		child, expert := cs[0], cs[1]
		delayStart(child, expert.id, 30)
		child.send(obj{"type": "start"})
		raceID := child.awaitBoard().RaceID
		started := time.Now()
		child.advance(2)

		expert = w.a.join(expert.guest, code, "")
		onlookers := []*client{w.b.join(expert.guest, code, "?watch=1"), w.b.join(guest{}, code, ""), w.a.join(w.a.guest("Friend"), code, "")}
		expert.awaitProgress(child.id, 48)
		for _, action := range []string{"hint", "restart"} {
			expert.refused(obj{"type": "move", "raceId": raceID, "seq": 1, "action": action}, "not_racing")
		}
		time.Sleep(30*time.Second - time.Since(started) - time.Millisecond)
		var seen strings.Builder
		for _, path := range []string{"rooms/" + code, "me/rooms", "races/" + raceID, "races/" + raceID + "/review"} {
			seen.Write(w.b.call("GET", "/api/v1/"+path, nil, expert.auth()...).body)
		}
		for _, c := range append(onlookers, expert) {
			for _, m := range c.all("") {
				seen.WriteString(m.raw)
			}
		}
		for _, secret := range []string{"piles", deal} {
			equal(t, "they were sent "+secret, strings.Contains(seen.String(), secret), false)
		}

		expert.awaitBoard()
		equal(t, "the wait", time.Since(started), 30*time.Second)
		equal(t, "the boards that watchers then get", len(onlookers[1].await("boards").Boards), 2)
		time.Sleep(15 * time.Second)
		child.clear()
		time.Sleep(time.Second)
		expert.clear()

		second := child.await("result").Standings[1]
		equal(t, "second across the line", []any{second.PlayerID, *second.TimeMs}, []any{expert.id, int64(46_000)})
		equal(t, "their clears", w.a.stats(expert.guest, "exit").Wins, 1)
		equal(t, "times on the deal's board", len(w.a.board("exit/deal?dealCode="+deal).Entries), 1)
	})
}

func TestABotKeepsToItsLaterStartEvenWhenSkipped(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		_, cs := w.gather(exit, "Ann")
		ann := cs[0]
		ann.send(obj{"type": "add_bot", "level": "expert"})
		bot := ann.awaitRoom(func(r room) bool { return len(r.Members) == 2 }).Members[1].PlayerID
		delayStart(ann, bot, 40)
		startRace(ann)
		time.Sleep(20 * time.Second)
		ann.do("resign")
		ann.send(obj{"type": "skip"})
		ann.await("result")
		run := answer[message](w.b, "GET", "/api/v1/races/"+ann.raceID, nil).Runs[0]
		equal(t, "the bot first moves after its start", run.PlayerID == bot && run.Moves[0].AtMs > 40_000, true)
	})
}

func TestARaceThatEndsBeforeALaterStartCostsThatRacerNothing(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		_, cs := w.gather(obj{"game": "exit", "finishWindowS": 10}, "Child", "Expert")
		child, expert := cs[0], cs[1]
		delayStart(child, expert.id, 120)
		startRace(child)
		child.clear()
		r := expert.awaitPhase("results")
		equal(t, "the winner", r.Series.Tallies[0].PlayerID, child.id)
		equal(t, "the expert is idle", r.member(expert.id).Idle, false)
		equal(t, "the expert's races", w.a.stats(expert.guest, "exit").Played, 0)
	})
}
