package server_test

import (
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

const day = 24 * time.Hour

func (n *node) unfinished(g guest) []string {
	n.t.Helper()
	return codesOf(answer[struct{ Unfinished []room }](n, "GET", "/api/v1/me", nil, g.auth()...).Unfinished)
}

func TestSoloStartsAtOnceAndWaitsForDays(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		ann := w.a.guest("Ann")
		first := w.a.alone(ann, "solo", exit)
		r := first.all("room")[0]
		equal(t, "the first word of the room", []string{r.Room.Mode, r.Room.Phase}, []string{"solo", "racing"})
		contains(t, "the room", r.raw, `"endsAt":null`)
		first.advance(5)

		w.passIdly(40 * day)
		equal(t, "unfinished", w.b.unfinished(ann), []string{r.Room.Code})
		again := w.b.alone(ann, "solo", exit)
		equal(t, "the game on returning", []any{again.raceID, again.position}, []any{first.raceID, first.position})
		again.refused(obj{"type": "settings", "public": true}, "bad_request")
		again.clear()
		equal(t, "ranked", again.await("result").Standings[0].Unranked.Code, "")
		equal(t, "unfinished", w.b.unfinished(ann), []string{})

		again.send(obj{"type": "settings", "game": "fourteen"})
		again.ready()
		equal(t, "piles of the next game", len(again.awaitBoard().Piles), 12)
		equal(t, "unfinished", w.b.unfinished(ann), []string{r.Room.Code})
	})
}

func TestAFreshSoloGameGivesUpTheOld(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		ann := w.a.guest("Ann")
		old := w.a.alone(ann, "solo", exit)
		w.a.alone(ann, "solo", obj{"game": "fourteen"})
		codes := make([]string, 2)
		var clicks sync.WaitGroup
		for i := range codes {
			clicks.Go(func() {
				codes[i] = answer[message](w.on(i), "POST", "/api/v1/solo", obj{"game": "exit", "fresh": true}, ann.auth()...).Room.Code
			})
		}
		clicks.Wait()
		equal(t, "a double click", codes[0], codes[1])
		equal(t, "the old game", old.await("result").Standings[0].State, "resigned")
		w.b.join(ann, codes[0], "").awaitBoard()
		equal(t, "unfinished games", len(w.a.unfinished(ann)), 2)
		equal(t, "played", w.a.stats(ann, "exit").Played, 1)
	})
}

type dailyReply struct {
	Day     string
	NextAt  int64
	Attempt *struct {
		RoomCode string
		Standing *standing
	}
}

func TestADailyBegunBeforeMidnightCountsForItsDay(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		midnight := w.now().UTC().Truncate(day).Add(2 * day)
		date := midnight.Add(-day).Format(time.DateOnly)
		w.passIdly(midnight.Add(-time.Hour).Sub(w.now()).Truncate(time.Millisecond))
		var guests []guest
		for _, zone := range []string{"America/Chicago", "Asia/Kolkata"} {
			g := w.a.guest(zone)
			answer[message](w.a, "PATCH", "/api/v1/me", obj{"timeZone": zone}, g.auth()...)
			before := answer[dailyReply](w.a, "GET", "/api/v1/daily/exit", nil, g.auth()...)
			equal(t, "the daily from "+zone, before, dailyReply{Day: date, NextAt: midnight.UnixMilli()})
			guests = append(guests, g)
		}

		w.passIdly(midnight.Add(-30 * time.Second).Sub(w.now()).Truncate(time.Millisecond))
		var codes []string
		for i, g := range guests {
			begin := func(n *node) string {
				return answer[message](n, "POST", "/api/v1/daily/exit", nil, g.auth()...).Room.Code
			}
			codes = append(codes, begin(w.on(i)))
			answer[message](w.a, "PATCH", "/api/v1/me", obj{"timeZone": "Pacific/Kiritimati"}, g.auth()...)
			equal(t, "the attempt after changing zone", begin(w.on(i+1)), codes[i])
		}
		var results []message
		for i, g := range guests {
			w.pass(time.Minute)
			c := w.on(i).join(g, codes[i], "")
			c.awaitBoard()
			c.clear()
			results = append(results, c.await("result"))
			c.refused(obj{"type": "ready", "ready": true}, "wrong_phase")
			c.refused(obj{"type": "start"}, "wrong_phase")
		}

		equal(t, "the same deal", results[0].DealCode, results[1].DealCode)
		equal(t, "the clock ran from the start", *results[0].Standings[0].TimeMs >= 57_000, true)
		equal(t, "that day's board", namesOn(w.b.board("exit/daily?day="+date)), []string{"America/Chicago", "Asia/Kolkata"})
		equal(t, "the new day's board", namesOn(w.b.board("exit/daily")), nil)
		next := w.a.alone(guests[0], "daily/exit", nil)
		next.do("resign")
		equal(t, "the next day's deal is the same", next.await("result").DealCode == results[0].DealCode, false)
		today := answer[dailyReply](w.b, "GET", "/api/v1/daily/exit", nil, guests[0].auth()...)
		equal(t, "today's attempt", today.Attempt.Standing.State, "resigned")
	})
}

func TestADailyIsClosedToOthersUntilTheLastAttemptHasEnded(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		ann, bo := w.a.guest("Ann"), w.a.guest("Bo")
		c := w.a.alone(ann, "daily/exit", nil)
		code := c.awaitPhase("racing").Code
		for _, g := range []guest{bo, {}} {
			equal(t, "watching", w.b.connect(g, "/api/v1/rooms/"+code+"/ws?watch=1").awaitClose(), 4504)
		}
		time.Sleep(20 * time.Second)
		c.clear()
		result := c.await("result")
		race := "/api/v1/races/" + result.RaceID
		equal(t, "her own replay", answer[message](w.b, "GET", race, nil, ann.auth()...).DealCode, result.DealCode)

		run := obj{"raceId": result.RaceID, "playerId": ann.id}
		rerun := w.a.alone(ann, "solo", obj{"ghost": run})
		rerunCode := rerun.awaitPhase("racing").Code
		equal(t, "watching her rerun", w.b.connect(bo, "/api/v1/rooms/"+rerunCode+"/ws").awaitClose(), 4504)
		rerun.do("resign")
		rerun.await("result")

		opens := time.UnixMilli(answer[message](w.b, "GET", race, nil).ClosedUntil)
		equal(t, "it opens at", opens.UTC().Format(time.TimeOnly), "00:30:03")
		w.passIdly(time.Until(opens) - time.Millisecond)
		_, seed, _ := strings.Cut(result.DealCode, "-")
		for _, path := range []string{
			race, race + "/review", race + "/challenges/" + ann.id, "/api/v1/races/" + rerun.raceID, "/races/" + result.RaceID,
			"/api/v1/rooms/" + code, "/api/v1/rooms/" + rerunCode, "/api/v1/players/" + ann.id + "/races",
			"/api/v1/leaderboards/exit/daily?day=2000-01-01",
		} {
			body := string(w.b.call("GET", path, nil, bo.auth()...).body)
			equal(t, path+" tells the cards", slices.ContainsFunc([]string{seed, `"piles"`, `"cards"`}, func(s string) bool { return strings.Contains(body, s) }), false)
		}
		for _, body := range []obj{{"ghost": run}, {"from": run}} {
			equal(t, "playing it", w.b.call("POST", "/api/v1/solo", body, bo.auth()...).code(), "forbidden")
		}

		byCode := obj{"dealCode": result.DealCode}
		for _, path := range []string{"/api/v1/solo", "/api/v1/rooms"} {
			contains(t, "naming it", string(w.b.call("POST", path, byCode, ann.auth()...).body), "That is the daily deal")
		}

		time.Sleep(time.Millisecond)
		w.b.alone(bo, "solo", byCode)
		equal(t, "once open", answer[message](w.b, "GET", race, nil).DealCode, result.DealCode)
	})
}
