package server_test

import (
	"fmt"
	"sync"
	"testing"
	"time"
)

func (a announced) attemptPath(round int) string {
	return a.path(fmt.Sprintf("/rounds/%d/attempt", round))
}

// beginAttempt connects to a player's attempt at a round, and waits for the cards.
func (n *node) beginAttempt(g guest, cup announced, round int) *client {
	n.t.Helper()
	c := n.join(g, answer[message](n, "POST", cup.attemptPath(round), nil, g.auth()...).Room.Code, "")
	c.awaitBoard()
	return c
}

func TestACupsRoundGivesOneAttemptThatIsNotRanked(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann, bo := w.a.guest("Ann"), w.a.guest("Bo")
		cup := w.a.announceCup(ann, obj{"pace": "anytime"}, "exit", "exit")
		codes := make([]string, 6)
		var taps sync.WaitGroup
		for i := range codes {
			taps.Go(func() { codes[i] = answer[message](w.on(i), "POST", cup.attemptPath(1), nil, ann.auth()...).Room.Code })
		}
		taps.Wait()
		for _, code := range codes {
			equal(w.t, "the room of a simultaneous request", code, codes[0])
		}
		unfinished := answer[struct{ Unfinished []room }](w.b, "GET", "/api/v1/me", nil, ann.auth()...).Unfinished
		equal(w.t, "unfinished games", codesOf(unfinished), codes[:1])

		first, same, other := w.b.beginAttempt(ann, cup, 1), w.a.beginAttempt(bo, cup, 1), w.a.beginAttempt(bo, cup, 2)
		equal(w.t, "another player's cards", same.position.Layout(), first.position.Layout())
		equal(w.t, "another round has the same cards", other.position == first.position, false)
		w.pass(time.Minute)
		first.clear()
		result := first.await("result")
		equal(w.t, "why it is unranked", result.Standings[0].Unranked.Code, "cup")
		equal(w.t, "rated", result.Rated, false)
		equal(w.t, "the fastest board", len(answer[message](w.a, "GET", "/api/v1/leaderboards/exit/fastest", nil).Entries), 0)
		first.refused(obj{"type": "start"}, "wrong_phase")
		equal(w.t, "asking again", answer[message](w.a, "POST", cup.attemptPath(1), nil, ann.auth()...).Room.Race.ID, result.RaceID)

		w.passIdly(48 * time.Hour)
		equal(w.t, "asking once its room has gone", w.a.call("POST", cup.attemptPath(1), nil, ann.auth()...).code(), "wrong_phase")
	})
}

func TestAnAttemptStandsAsItIsLeft(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann, bo, cy := w.a.guest("Ann"), w.a.guest("Bo"), w.a.guest("Cy")
		endsAt := w.now().Add(50 * time.Second)
		cup := w.a.announceCup(ann, obj{"pace": "anytime", "endsAt": endsAt.UnixMilli(), "timeLimitS": 30}, "exit")
		answer[message](w.a, "POST", cup.attemptPath(1), nil, ann.auth()...) // and never connects
		left := w.b.beginAttempt(bo, cup, 1)
		left.advance(1)
		left.hangUp()

		w.pass(40 * time.Second)
		cut := w.a.beginAttempt(cy, cup, 1)
		equal(w.t, "the last attempt's end", cut.awaitPhase("racing").Race.EndsAt, endsAt.UnixMilli())
		cut.advance(2)
		w.pass(endsAt.Sub(w.now()) - time.Second)
		equal(w.t, "an attempt with no time", w.a.call("POST", cup.attemptPath(1), nil, w.a.guest("Di").auth()...).code(), "wrong_phase")
		equal(w.t, "its state", cut.await("result").Standings[0].State, "timed_out")
		w.pass(5 * time.Second)
		state, places := w.b.placesIn(cup)
		delete(places, "Di")
		equal(w.t, "the cup's state", state, "finished")
		equal(w.t, "places", places, map[string][]int{"Cy": {1}, "Bo": {2}, "Ann": {3}})
	})
}

func TestEarlierEntrantsRunBesideAnAttempt(t *testing.T) {
	inFakeTime(t, func(w *world) {
		me := w.a.guest("Me")
		cup := w.a.announceCup(me, obj{"pace": "anytime"}, "exit")
		var best guest
		for pairs := 1; pairs <= 10; pairs++ {
			best = w.a.guest(fmt.Sprint("Pairs ", pairs))
			c := w.on(pairs).beginAttempt(best, cup, 1)
			w.pass(time.Second)
			c.advance(pairs)
			c.do("undo")
			c.do("resign")
			c.await("result")
		}
		path := "/api/v1/rooms/" + w.a.beginAttempt(me, cup, 1).awaitPhase("racing").Code + "/earlier"
		earlier := func() (runs []string) {
			for _, run := range answer[struct {
				Runs []struct {
					Name     string
					Progress []struct{ AtMs, Left int }
				}
			}](w.b, "GET", path, nil, me.auth()...).Runs {
				runs = append(runs, fmt.Sprintf("%s: %d steps from second %d", run.Name, len(run.Progress), run.Progress[0].AtMs/1000))
			}
			return runs
		}
		var want []string
		for pairs := 10; pairs > 0; pairs -= 2 {
			want = append(want, fmt.Sprintf("Pairs %d: %[1]d steps from second 1", pairs))
		}
		equal(w.t, "earlier runs", earlier(), want)
		equal(w.t, "someone else asking", w.a.call("GET", path, nil, best.auth()...).code(), "forbidden")
		equal(w.t, "deleting the best", w.a.call("DELETE", "/api/v1/me", nil, best.auth()...).status, 204)
		equal(w.t, "earlier runs after a deletion", earlier(), want[1:])
	})
}
