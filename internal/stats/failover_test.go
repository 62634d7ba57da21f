package stats_test

import (
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store/keys"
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
