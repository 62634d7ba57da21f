package server_test

import (
	"testing"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/store"
)

func verdictAfter(t *testing.T, p engine.Position, plays ...engine.Play) solver.Verdict {
	t.Helper()
	for _, play := range plays {
		var err error
		p, err = p.Apply(play)
		check(t, err)
	}
	s, err := solver.Solve(t.Context(), p)
	check(t, err)
	return s.Verdict
}

func TestAReviewFindsThePlayThatLostTheDeal(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		code, cs := w.race(exit, "Perfect", "Rescued", "Gave up", "Idle")
		opening, line := cs[0].position, cs[0].blunder()
		fatal := 1
		for verdictAfter(t, opening, line[:fatal]...) == solver.Winnable {
			fatal++
		}
		review := "/api/v1/races/" + cs[0].raceID + "/review"
		equal(t, "during the race", w.b.call("GET", review, nil).code(), "wrong_phase")

		cs[0].clear()
		cs[1].play(line...)
		cs[2].play(line...)
		time.Sleep(3 * time.Second)
		cs[1].do("rescue")
		cs[2].do("resign")
		time.Sleep(15 * time.Second)
		rescued := w.a.join(cs[1].guest, code, "")
		rescued.awaitBoard()
		rescued.clear()
		rescued.await("result")

		runs := answer[message](w.b, "GET", review, nil).Runs
		equal(t, "a perfect run", []any{*runs[0].Accuracy, len(runs[0].Mistakes)}, []any{1.0, 0})
		equal(t, "the accuracy of 26 good plays and one bad", *runs[1].Accuracy, 26.0/27)
		equal(t, "the accuracy of no play", runs[3].Accuracy, nil)
		for i, want := range map[int][]int{1: {len(line) + 1, 13_000}, 2: {0, 3000}} {
			equal(t, "mistakes", len(runs[i].Mistakes), 1)
			m := runs[i].Mistakes[0]
			equal(t, "the mistake", []any{m.Seq, m.Play}, []any{fatal, line[fatal-1]})
			equal(t, "recovery and cost", []int{m.RecoveredSeq, int(m.CostMs)}, want)
			equal(t, "the better play", verdictAfter(t, opening, append(line[:fatal-1:fatal-1], m.Better)...), solver.Winnable)
		}

		_, err := store.Get(t.Context(), w.open(), "review/"+cs[0].raceID)
		check(t, err)
		equal(t, "the stored review, on another node", answer[message](w.a, "GET", review, nil).Runs, runs)
	})
}

func TestPlayingOnFromAReplayIsPractice(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		ann, bo := w.a.guest("Ann"), w.a.guest("Bo")
		original := w.a.alone(ann, "solo", exit)
		original.advance(20)
		position := original.position
		original.clear()
		original.await("result")
		from := func(seq int) obj { return obj{"from": obj{"raceId": original.raceID, "playerId": ann.id, "seq": seq}} }
		for _, seq := range []int{-1, 26, 27} {
			equal(t, "a point with nothing to play", w.b.call("POST", "/api/v1/solo", from(seq), bo.auth()...).code(), "bad_request")
		}

		c := w.b.alone(bo, "solo", from(20))
		for range 2 {
			equal(t, "the position", c.position.Layout(), position.Layout())
			c.clear()
			equal(t, "why it is unranked", c.await("result").Standings[0].Unranked.Code, "practice")
			c.ready()
			c.awaitBoard()
		}
		equal(t, "statistics", w.a.stats(bo, "exit"), stats{})
	})
}

func TestAChallengeListsEveryoneWhoTried(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		ann := w.a.guest("Ann")
		set := w.setTime(ann, 30*time.Second)
		attempt := func(g guest, pause time.Duration, pairs int) {
			c := w.b.alone(g, "solo", obj{"ghost": obj{"raceId": set.RaceID, "playerId": ann.id}})
			want := ghost{set.RaceID, ann.id, "Ann", 30_000}
			equal(t, "the room's ghost", c.awaitPhase("racing").Race.Ghost, want)
			time.Sleep(pause)
			c.advance(pairs)
			if pairs < 26 {
				c.do("resign")
			}
			result := c.await("result")
			equal(t, "the result", []any{result.Ghost, result.DealCode, len(result.Standings)}, []any{want, set.DealCode, 1})
		}
		bo := w.a.guest("Bo")
		attempt(w.a.guest("Gave up"), time.Second, 3)
		attempt(bo, 25*time.Second, 26)
		attempt(w.a.guest("Too fast"), time.Second, 26)
		attempt(bo, 40*time.Second, 26)
		attempt(w.a.guest("Slow"), 200*time.Second, 26)

		type row struct {
			Player struct{ Name string }
			State  string
			TimeMs int
		}
		got := answer[struct{ Attempts []row }](w.a, "GET", "/api/v1/races/"+set.RaceID+"/challenges/"+ann.id, nil).Attempts
		type name = struct{ Name string }
		equal(t, "attempts", got, []row{{name{"Bo"}, "cleared", 25_000}, {name{"Slow"}, "cleared", 200_000}, {name{"Gave up"}, "resigned", 0}})
		contains(t, "the link's preview", string(w.a.call("GET", "/challenge/"+set.RaceID+"/"+ann.id, nil).body), "Ann cleared it in 30.0 seconds")
	})
}

func TestMovesAreKeptWhileSomethingLinksToThem(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann := w.a.guest("Ann")
		beaten, best := w.setTime(ann, 50*time.Second), w.setTime(ann, 30*time.Second)
		ordinary, shared := w.setTime(ann, 60*time.Second), w.setTime(ann, 70*time.Second)
		answer[obj](w.a, "POST", "/api/v1/races/"+shared.RaceID+"/challenges/"+ann.id, nil, ann.auth()...)
		kept := func() (kept []bool) {
			for _, r := range []message{beaten, best, ordinary, shared} {
				race := answer[message](w.b, "GET", "/api/v1/races/"+r.RaceID, nil)
				equal(w.t, "standings", race.Standings, r.Standings)
				kept = append(kept, race.Runs != nil)
			}
			return kept
		}
		w.passIdly(29 * day)
		equal(w.t, "after 29 days", kept(), []bool{true, true, true, true})
		w.passIdly(2 * day)
		equal(w.t, "after 31 days", kept(), []bool{false, true, false, true})
		equal(w.t, "an expired review", w.b.call("GET", "/api/v1/races/"+ordinary.RaceID+"/review", nil).status, 404)
	})
}
