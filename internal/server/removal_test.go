package server_test

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestARemovalMendsTheRaceAndItsRoom(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		code, cs := w.race(obj{"game": "exit", "rated": true, "firstTo": 2}, "Cheat", "Ann", "Bo")
		w.pass(20 * time.Second)
		for _, c := range cs {
			c.clear()
		}
		raced := cs[1].await("result")
		series, ratings := w.a.getRoom(code).Series, w.a.board("exit/rating").Entries

		w.a.as(moderator, "POST", "admin/races/"+raced.RaceID+"/remove", obj{"playerId": cs[0].id}, 204)
		mended := cs[1].await("result").Standings // on the other node
		equal(t, "places", []int{mended[0].Place, mended[1].Place, mended[2].Place}, []int{3, 1, 2})
		equal(t, "the race's page", answer[message](w.b, "GET", "/api/v1/races/"+raced.RaceID, nil).Standings, mended)
		equal(t, "both gain by it", mended[1].Rating.Value > raced.Standings[1].Rating.Value && mended[2].Rating.Value > raced.Standings[2].Rating.Value, true)
		equal(t, "Ann's rating", w.b.stats(cs[1].guest, "exit").Rating.Value, mended[1].Rating.Value)
		equal(t, "victories", namesOn(w.b.board("exit/victories")), []string{"Ann"})
		equal(t, "the series", fmt.Sprint(w.b.getRoom(code).Series.Tallies), fmt.Sprintf("[{%s 1}]", cs[1].id))

		w.b.undoLast(moderator)
		equal(t, "the restored result", cs[1].await("result").Standings, raced.Standings)
		equal(t, "the restored series", w.a.getRoom(code).Series, series)
		equal(t, "the restored ratings", w.a.board("exit/rating").Entries, ratings)
	}, withModerator)
}

func TestARemovalMendsACupAndACupCanBeHidden(t *testing.T) {
	inFakeTime(t, func(w *world) {
		type cupPage struct {
			Cup       struct{ ID, Title string }
			Standings []struct {
				Player person
				Points int
			}
		}
		cheat, ann := w.a.guest("Cheat"), w.a.guest("Ann")
		id := answer[cupPage](w.a, "POST", "/api/v1/cups", obj{"title": "Rude", "pace": "anytime", "rounds": []obj{exit}}, cheat.auth()...).Cup.ID
		shows := func(want string) {
			w.t.Helper()
			page := answer[cupPage](w.b, "GET", "/api/v1/cups/"+id, nil)
			got := []string{page.Cup.Title}
			for _, s := range page.Standings {
				got = append(got, fmt.Sprint(s.Player.Name, " ", s.Points))
			}
			equal(w.t, "the cup", strings.Join(got, ", "), want)
		}
		var raceIDs []string
		for i, g := range []guest{cheat, ann} {
			c := w.a.alone(g, "cups/"+id+"/rounds/1/attempt", nil)
			w.pass(time.Duration(20+i*10) * time.Second)
			c.clear()
			raceIDs = append(raceIDs, c.await("result").RaceID)
		}
		shows("Rude, Cheat 2, Ann 1")
		w.a.as(moderator, "POST", "admin/races/"+raceIDs[0]+"/remove", obj{}, 204)
		shows("Rude, Ann 1, Cheat 0")
		w.a.undoLast(moderator)
		w.a.as(moderator, "POST", "admin/cups/"+id+"/hide", obj{"hidden": true}, 204)
		shows("Hidden cup, Cheat 2, Ann 1")
		w.a.undoLast(moderator)
		shows("Rude, Cheat 2, Ann 1")
	}, withModerator)
}
