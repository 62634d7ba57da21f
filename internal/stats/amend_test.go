package stats_test

import (
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/match"
)

// without returns the next revision of a result, with exactly those racers removed.
func (l *league) without(r match.Result, names ...string) match.Result {
	var ids []string
	for _, name := range names {
		ids = append(ids, l.id(name))
	}
	r = stats.Without(r, ids)
	r.Revision++
	return r
}

func (l *league) amend(r match.Result) error {
	for {
		if more, err := l.Amend(l.t.Context(), r); err != nil || !more {
			return err
		}
	}
}

func TestARemovalRatesTheOthersAsIfTheRacerHadNotBeenThere(t *testing.T) {
	inLeague(t, func(l *league) {
		l.race(monday, run{"Di", 40}, run{"Ed", 50})
		raced := l.race(monday, run{"Cheat", 12}, run{"Ann", 40}, run{"Bo", 50})
		before := []stats.Stats{l.stats("Cheat"), l.stats("Ann"), l.stats("Bo")}

		removed := l.without(raced, "Cheat")
		l.check(l.amend(removed))
		l.equal("skills", []match.Skill{l.stats("Ann").Skill, l.stats("Bo").Skill}, []match.Skill{l.stats("Di").Skill, l.stats("Ed").Skill})
		l.equal("the cheat's statistics", l.stats("Cheat"), stats.Stats{})
		l.equal("Ann's victories", l.stats("Ann").AllTime.Victories.Value, int64(1))

		l.check(l.amend(l.without(removed)))
		l.check(l.amend(removed)) // from a node that was slow
		l.equal("restored", []stats.Stats{l.stats("Cheat"), l.stats("Ann"), l.stats("Bo")}, before)
		l.top(victories, "Cheat 1", "Di 1")
		l.top(weekly(victories, monday), "Cheat 1", "Di 1")
		l.equal("holds on the restored best", l.holds(raced.Spec.ID), 3)
	})
}

func TestTheOnlyRivalOfARemovedRacerGetsAllTheirRatingBack(t *testing.T) {
	inLeague(t, func(l *league) {
		l.race(monday, run{"Ann", 40}, run{"Bo", 50})
		skill, board := l.stats("Ann").Skill, l.rows(ratings)
		l.check(l.amend(l.without(l.race(monday.Add(time.Hour), run{"Cheat", 12}, run{"Ann", 45}), "Cheat")))
		l.equal("Ann's skill", l.stats("Ann").Skill, skill)
		l.equal("the ratings", l.rows(ratings), board)
	})
}

func TestAResultCanBeAmendedBeforeItIsRecorded(t *testing.T) {
	inLeague(t, func(l *league) {
		raced := l.result(monday, run{"Cheat", 12}, run{"Ann", 45})
		l.check(l.amend(l.without(raced, "Cheat")))
		l.check(l.Record(l.t.Context(), raced))
		l.top(fastest, "Ann 45000")
		l.top(ratings)
	})
}

func (l *league) rows(b leaderboard.Board) []leaderboard.Entry {
	page, err := l.boards.Read(l.t.Context(), b, leaderboard.Query{Limit: 50})
	l.check(err)
	return page.Entries
}
