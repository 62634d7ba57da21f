package server_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"
)

var publicExit = obj{"game": "exit", "public": true}

func (n *node) playNow(name, game string) (string, *client) {
	n.t.Helper()
	g := n.guest(name)
	code := n.quickMatch(g, game)
	return code, n.join(g, code, "")
}

func bots(members []member) int {
	return len(slices.DeleteFunc(slices.Clone(members), func(m member) bool { return !m.Bot }))
}

func TestAStrangerIsRacingBotsWithinSixSeconds(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		pressed := time.Now()
		_, ann := w.a.playNow("Ann", "fourteen")
		ann.awaitBoard()
		equal(t, "the wait", time.Since(pressed).Round(time.Second), 4*time.Second)
		r := ann.awaitPhase("racing")
		equal(t, "bots", bots(r.Race.Racers), 3)
		equal(t, "rated, with one person", r.Race.Rated, false)

		ann.refused(obj{"type": "skip"}, "wrong_phase")
		time.Sleep(30 * time.Second)
		ann.clear()
		ann.send(obj{"type": "skip"})
		result := ann.await("result")
		equal(t, "skipping the wait for bots", time.Since(pressed) < 45*time.Second, true)
		equal(t, "the winner", result.Standings[0].PlayerID, ann.id)
		for _, s := range result.Standings[1:] {
			equal(t, s.Name+" is a bot that has played", s.Bot && s.Moves > 0, true)
		}

		asked := time.Now()
		ann.ready()
		ann.awaitBoard()
		equal(t, "the wait for a rematch", time.Since(asked).Round(time.Second), 5*time.Second)
	})
}

func TestBotsGiveWayToPeople(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		code, ann := w.a.playNow("Ann", "exit")
		ann.awaitBoard()
		ann.do("resign")
		ann.send(obj{"type": "skip"})
		ann.awaitPhase("results")
		joined, bo := w.b.playNow("Bo", "exit")
		equal(t, "room", joined, code)
		startRace(ann, bo)
		r := bo.awaitPhase("racing")
		equal(t, "racers and bots", []int{len(r.Race.Racers), bots(r.Members)}, []int{2, 0})
		equal(t, "rated", r.Race.Rated, true)

		code, cs := w.gather(obj{"game": "exit", "seats": 2}, "Host")
		cs[0].refused(obj{"type": "add_bot", "level": "godlike"}, "bad_request")
		cs[0].send(obj{"type": "add_bot", "level": "expert"})
		equal(t, "level", cs[0].awaitRoom(func(r room) bool { return len(r.Members) == 2 }).Members[1].Level, "expert")
		cs[0].refused(obj{"type": "add_bot", "level": "easy"}, "room_full")
		cy := w.b.join(w.b.guest("Cy"), code, "")
		r = cy.awaitPhase("lobby")
		equal(t, "the newcomer and the bot", []any{r.member(cy.id).Role, bots(r.Members)}, []any{"racer", 0})
	})
}

func TestBotsCarryOnWhenTheirNodeGoes(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		_, cs := w.gather(obj{"game": "exit", "difficulty": "easy"}, "Ann")
		ann := cs[0]
		ann.send(obj{"type": "add_bot", "level": "expert"})
		startRace(ann)
		time.Sleep(10 * time.Second)
		w.a.stop()

		time.Sleep(5 * time.Minute)
		moves := answer[message](w.b, "GET", "/api/v1/races/"+ann.raceID, nil).Runs[0].Moves
		equal(t, "cards the bot had left", moves[len(moves)-1].Left, 0)
		resumed := moves[slices.IndexFunc(moves, func(m move) bool { return m.AtMs > 10_000 })]
		equal(t, "it moved again within 15 s", resumed.AtMs < 25_000, true)
	})
}

func TestThoseWhoPressTogetherLandTogether(t *testing.T) {
	onBothStores(t, func(w *world) {
		guests := make([]guest, 6)
		for i := range guests {
			guests[i] = w.a.guest(fmt.Sprint("Guest ", i))
		}
		// Everyone double-clicks, and each click reaches a different node.
		codes := make([]string, 2*len(guests))
		var pressing sync.WaitGroup
		for i := range codes {
			pressing.Go(func() { codes[i] = w.on(i).quickMatch(guests[i/2], "exit") })
		}
		pressing.Wait()
		equal(w.t, "rooms", len(slices.Compact(codes)), 1)
		equal(w.t, "seats taken", len(w.a.getRoom(codes[0]).Members), len(guests))
		equal(w.t, "the list", w.b.listRooms(""), codes[:1])
	})
}

func TestQuickMatchOverflowsIntoNewRooms(t *testing.T) {
	inFakeTime(t, func(w *world) {
		codes := make([]string, 20)
		var pressing sync.WaitGroup
		for i := range codes {
			g := w.a.guest("Guest")
			pressing.Go(func() { codes[i] = w.on(i).quickMatch(g, "exit") })
		}
		pressing.Wait()
		var sizes []int
		for _, code := range slices.Compact(slices.Sorted(slices.Values(codes))) {
			sizes = append(sizes, len(w.a.getRoom(code).Members))
		}
		equal(w.t, "room sizes", slices.Sorted(slices.Values(sizes)), []int{4, 8, 8})
	})
}

func TestQuickMatchPrefersTheFullestRoomItCanJoin(t *testing.T) {
	inFakeTime(t, func(w *world) {
		w.gather(publicExit, "One")
		want, _ := w.gather(publicExit, "One", "Two")
		w.gather(exit, "Private", "Two", "Three")
		w.gather(obj{"game": "fourteen", "public": true}, "Other game", "Two", "Three")
		w.gather(obj{"game": "exit", "public": true, "seats": 3}, "Full", "Two", "Three")
		w.gather(obj{"dealCode": "exit-7K3M9QX2AB4D", "public": true}, "Named deal", "Two", "Three")
		w.race(publicExit, "Racing", "Two", "Three")
		_, locked := w.gather(publicExit, "Locked", "Two", "Three")
		locked[0].send(obj{"type": "settings", "locked": true})
		locked[0].awaitRoom(func(r room) bool { return r.Locked })

		got, ann := w.b.playNow("Ann", "exit")
		equal(w.t, "room", got, want)
		pressed := time.Now()
		ann.awaitBoard()
		equal(w.t, "racing within 15 s, though the others idle", time.Since(pressed) <= 15*time.Second, true)
	})
}

func TestAPublicRoomStartsByItself(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		_, cs := w.gather(publicExit, "Absent host", "Bo", "Cy")
		cs[1].ready()
		time.Sleep(3 * time.Second)
		cs[2].ready()
		due := time.Now().Add(10 * time.Second).UnixMilli()
		cs[0].awaitRoom(func(r room) bool { return r.AutoStartAt == due })
		r := cs[0].awaitPhase("countdown")
		equal(t, "the countdown began at", time.Now().UnixMilli(), due)
		equal(t, "racers", len(r.Race.Racers), 2)
		equal(t, "the one who was not ready", r.member(cs[0].id).Role, "watcher")

		_, cs = w.gather(obj{"game": "exit", "public": true, "seats": 2}, "Ann", "Bo")
		began := time.Now()
		startRace(cs...)
		equal(t, "the wait when full and ready", time.Since(began).Round(time.Second), 5*time.Second)
	})
}

func TestAnEmptiedRoomLeavesTheListButKeepsItsLink(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		live := w.b.connect(guest{}, "/api/v1/live")
		live.send(obj{"type": "subscribe", "topic": "rooms"})
		equal(t, "an empty server", codesOf(live.await("rooms").Rooms), []string{})

		made := time.Now()
		code, ann := w.a.playNow("Ann", "exit")
		equal(t, "the list", codesOf(live.await("rooms").Rooms), []string{code})
		equal(t, "within a second", time.Since(made) <= time.Second, true)

		ann.hangUp()
		left := time.Now()
		for len(live.await("rooms").Rooms) > 0 {
			equal(t, "within 10 s", time.Since(left) <= 10*time.Second, true)
		}
		equal(t, "within 10 s", time.Since(left) <= 10*time.Second, true)
		equal(t, "quick match goes there", w.b.quickMatch(w.b.guest("Bo"), "exit") == code, false)
		w.b.join(ann.guest, code, "")
		equal(t, "listed again", slices.Contains(w.a.listRooms(""), code), true)
	})
}

func TestTheListFiltersAndPages(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		racing, _ := w.race(obj{"game": "exit", "public": true, "seats": 2}, "Ann", "Bo")
		small, _ := w.gather(obj{"game": "exit", "public": true, "difficulty": "hard", "rated": false}, "Ann")
		large, host := w.gather(obj{"game": "fourteen", "public": true}, "Ann", "Bo")
		w.gather(exit, "Private")
		for query, want := range map[string][]string{
			"":                      {large, small, racing},
			"?game=exit":            {small, racing},
			"?difficulty=hard":      {small},
			"?phase=racing":         {racing},
			"?rated=false":          {small},
			"?open=true&rated=true": {large},
			"?limit=2&cursor=2":     {racing},
			"?cursor=9":             {},
		} {
			equal(t, "rooms"+query, w.b.listRooms(query), want)
		}
		equal(t, "the next cursor", *answer[message](w.a, "GET", "/api/v1/rooms?limit=2", nil).NextCursor, "2")
		for _, query := range []string{"game=snap", "difficulty=x", "phase=x", "rated=x", "limit=0", "cursor=-1"} {
			equal(t, query, w.a.call("GET", "/api/v1/rooms?"+query, nil).code(), "bad_request")
		}

		live := w.b.connect(guest{}, "/api/v1/live")
		live.refused(obj{"type": "subscribe", "topic": "weather"}, "not_found")
		live.send(obj{"type": "subscribe", "topic": "rooms?game=fourteen"})
		equal(t, "the live list", codesOf(live.await("rooms").Rooms), []string{large})
		host[0].send(obj{"type": "settings", "public": false})
		equal(t, "after going private", codesOf(live.await("rooms").Rooms), []string{})
	})
}

// In real time, a starved machine would stop the bots short at the limit on a skip.
func TestSkippingPlaysTheBotsOut(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		_, cs := w.gather(obj{"game": "exit", "difficulty": "easy", "timeLimitS": 1800}, "Ann")
		ann := cs[0]
		for _, level := range []string{"easy", "expert", "hard"} {
			ann.send(obj{"type": "add_bot", "level": level})
		}
		startRace(ann)
		ann.advance(1)
		ann.do("resign")
		ann.send(obj{"type": "skip"})
		result := ann.await("result")
		winner := result.Standings[0]
		equal(t, "a bot cleared, at a bot's pace", winner.Bot && *winner.TimeMs > 10_400, true)
		equal(t, "last", result.Standings[3].PlayerID, ann.id)
		for _, run := range answer[message](w.b, "GET", "/api/v1/races/"+result.RaceID, nil).Runs {
			equal(t, "the last move is within the closing time", run.Moves[len(run.Moves)-1].AtMs < *winner.TimeMs+60_000, true)
		}
	})
}
