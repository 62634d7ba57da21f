package server_test

import (
	"testing"
	"time"
)

func TestNobodyIsRatedForARaceThatTheyNeverSaw(t *testing.T) {
	leave := func(c *client) { c.send(obj{"type": "leave"}) }
	for name, c := range map[string]struct {
		depart     func(*client)
		afterDeal  bool
		thirdRacer bool
	}{
		"leaving in the countdown":       {depart: leave},
		"closing the tab in it":          {depart: (*client).hangUp},
		"leaving two others to race":     {depart: leave, thirdRacer: true},
		"leaving after the deal":         {depart: leave, afterDeal: true},
		"closing the tab after the deal": {depart: (*client).hangUp, afterDeal: true},
	} {
		t.Run(name, func(t *testing.T) {
			inFakeTime(t, func(w *world) {
				t := w.t
				names := []string{"Ann", "Bo"}
				if c.thirdRacer {
					names = append(names, "Cy")
				}
				_, cs := w.gather(obj{"game": "exit", "rated": true}, names...)
				ann, bo := cs[0], cs[1]
				ann.send(obj{"type": "start"})
				bo.awaitPhase("countdown")
				if c.afterDeal {
					bo.awaitBoard()
					bo.advance(aQuarter)
				}
				c.depart(bo)
				ann.awaitBoard()
				if c.thirdRacer {
					cs[2].awaitBoard()
					cs[2].advance(aQuarter)
				}
				time.Sleep(15 * time.Second)
				ann.clear()

				result, rated := ann.await("result"), c.afterDeal || c.thirdRacer
				equal(t, "rated", result.Rated, rated)
				for _, s := range result.Standings {
					absent := s.PlayerID == bo.id && !c.afterDeal
					equal(t, s.Name+" is absent, and told so", []bool{s.Absent, s.Unranked.Code == "absent"}, []bool{absent, absent})
					equal(t, s.Name+" is rated", s.Rating != nil, rated && !absent)
					equal(t, s.Name+" has played it", w.b.stats(guest{id: s.PlayerID}, "exit").Played == 1, !absent)
				}
				equal(t, "a victory", w.b.stats(ann.guest, "exit").Victories == 1, rated)
				equal(t, "a win in the series", len(ann.awaitPhase("results").Series.Tallies) == 1, rated)
			})
		})
	}
}
