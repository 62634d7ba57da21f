package server_test

import (
	"testing"
	"time"
)

// evict deletes the keys that match a pattern, of which there must be some.
func (w *world) evict(pattern string) {
	w.t.Helper()
	keys := w.redis.Do("keys", pattern).([]any)
	if len(keys) == 0 {
		w.t.Fatalf("no key matches %s", pattern)
	}
	w.redis.Do(append([]any{"del"}, keys...)...)
}

func TestARaceEndsAndCountsWhicheverKeysRedisEvicts(t *testing.T) {
	onRedis(t, func(w *world) {
		_, cs := w.race(obj{"game": "exit", "rated": true}, "Ann", "Bo")
		ann, bo := cs[0], cs[1]
		finish := func() {
			w.pass(15 * time.Second)
			for _, c := range []*client{ann, bo} {
				c.sendUntilStored(c.next("restart"))
				c.seq++
			}
			ann.clear()
			bo.advance(aQuarter)
			bo.do("resign")
			ann, bo = bo, ann // taking turns to win keeps them under the daily limits
			ann.await("result")
			bo.await("result")
		}
		finish()
		played := 1
		for _, c := range []struct {
			pattern     string
			losesRecord bool // of the earlier races
		}{
			{pattern: "imp:layout"},
			{pattern: "imp:*:receipt:*"},
			{pattern: "imp:{record:race/*:state"},
			{pattern: "imp:{record:career/*:state"},
			{pattern: "imp:{log:*:head"},
			{pattern: "imp:{ranking:*:order"},
			{pattern: "imp:{ranking:[^h]*:members"},
			{pattern: "imp:{ranking:history/*:members", losesRecord: true},
		} {
			startRace(cs...)
			w.evict(c.pattern)
			finish()
			played++
			if c.losesRecord {
				played = 1
			}
			profile := answer[struct {
				Stats map[string]struct{ Played int }
			}](w.b, "GET", "/api/v1/players/"+ann.id, nil)
			board := answer[struct{ Size int }](w.b, "GET", "/api/v1/leaderboards/exit/rating", nil)
			equal(w.t, "races played and players rated, without "+c.pattern, []int{profile.Stats["exit"].Played, board.Size}, []int{played, 2})
		}
	}, unlimited)
}
