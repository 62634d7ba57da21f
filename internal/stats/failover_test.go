package stats_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/match"
)

// On a cluster a history and its career can be on different shards, of which one loses a race.
func TestARaceCountsThoughTheHistoryHasLostTheOneBefore(t *testing.T) {
	inLeague(t, func(l *league) {
		lost := l.race(monday, run{"Ann", 50})
		l.check(l.store.RemoveRank(l.t.Context(), keys.History.Prefix+l.id("Ann"), lost.Spec.ID, 0))
		l.race(monday.Add(time.Hour), run{"Ann", 30})
		l.check(l.Record(l.t.Context(), lost))
		l.equal("races played", l.stats("Ann").Played, 2)
		l.top(fastest, "Ann 30000")
	})
}

// docs/operators/storage.md gives these figures.
func TestARaceRatedBeforeALostOneIsPutBackIsOffByLittle(t *testing.T) {
	inLeague(t, func(l *league) {
		at := monday
		next := func(winner, loser string) match.Result {
			at = at.AddDate(0, 0, 1)
			return l.result(at, run{winner, 30}, run{loser, 40})
		}
		// gap returns how much the winner of two races in a row gains if the first is missing when the second is rated.
		gap := func(earlierRaces int) int64 {
			var ratings []int64
			for _, lost := range []bool{false, true} {
				names := []string{fmt.Sprint("A", earlierRaces, lost), fmt.Sprint("B", earlierRaces, lost)}
				for i := range earlierRaces {
					l.check(l.Record(l.t.Context(), next(names[i%2], names[1-i%2])))
				}
				first := next(names[0], names[1])
				if !lost {
					l.check(l.Record(l.t.Context(), first))
				}
				l.check(l.Record(l.t.Context(), next(names[0], names[1])))
				l.check(l.Record(l.t.Context(), first))
				ratings = append(ratings, l.stats(names[0]).Rating.Value)
			}
			return ratings[1] - ratings[0]
		}
		l.equal("for newcomers, and after ten races", []int64{gap(0), gap(10)}, []int64{25, 16})
	})
}
