package stats_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/match"
)

// gaveUp is the run of someone who removed so many cards, and resigned.
func gaveUp(name string, cards int) run { return run{name, -cards} }

func TestWhoARaceCountsFor(t *testing.T) {
	inLeague(t, func(l *league) {
		l.race(monday, run{"Regular", 60})
		for name, c := range map[string]struct {
			runs []run
			want []match.Unrated
		}{
			"nobody clears":       {[]run{gaveUp("A", 50), gaveUp("Regular", 20)}, []match.Unrated{"no_clear", "no_clear"}},
			"too fast a clear":    {[]run{{"A", 10}, gaveUp("Regular", 20)}, []match.Unrated{"no_clear", "no_clear"}},
			"just slow enough":    {[]run{{"A", 11}, gaveUp("Regular", 0)}, []match.Unrated{"", ""}},
			"a guest, 12 cards":   {[]run{{"A", 30}, gaveUp("B", 12)}, []match.Unrated{"no_rival", "new_guest"}},
			"a guest, 13 cards":   {[]run{{"A", 30}, gaveUp("B", 13)}, []match.Unrated{"", ""}},
			"a guest among three": {[]run{{"A", 30}, gaveUp("B", 12), gaveUp("Regular", 2)}, []match.Unrated{"", "new_guest", ""}},
		} {
			result := l.result(monday.Add(time.Hour), c.runs...)
			for i, s := range result.Standings {
				l.equal(fmt.Sprint(name, ", racer ", i), []any{s.Unrated, s.Rating.Races > 0}, []any{c.want[i], c.want[i] == ""})
			}
			l.equal(name+": rated, as an earlier release reads it", result.Spec.Rated, c.want[0] == "")
		}
	})
}

func TestOneOpponentGivesOnlySoMuchInADay(t *testing.T) {
	inLeague(t, func(l *league) {
		var got []string
		for i := range 7 {
			r := l.race(monday.Add(time.Duration(i)*time.Hour), run{"Ann", 30}, run{"Bo", 40})
			l.check(l.Record(l.t.Context(), r))
			ann := r.Standings[0]
			got = append(got, fmt.Sprint(ann.Rating.Races, ann.Limits.Withheld > 0, ann.Limits.NoVictory))
		}
		l.equal("Ann's rated races, and the limits met", got, []string{
			"1 false false", "2 false false", "3 true false", "0 true false", "0 true false", "0 true true", "0 true true",
		})
		l.top(victories, "Ann 5")
		l.equal("Ann's rating and Bo's rated races", []int64{l.stats("Ann").Rating.Value, int64(l.stats("Bo").RatedRaces)}, []int64{1700, 7})

		l.race(monday.Add(8*time.Hour), run{"Bo", 30}, run{"Ann", 40})
		l.equal("what she loses, she can win back", l.race(monday.Add(9*time.Hour), run{"Ann", 30}, run{"Bo", 40}).Standings[0].Limits.Withheld, 0.0)
		l.race(monday, run{"Cy", 60})
		l.equal("another opponent", l.race(monday.Add(10*time.Hour), run{"Ann", 30}, run{"Cy", 40}).Standings[0].Limits, match.Limits{})
		l.equal("the next day", l.race(monday.AddDate(0, 0, 1), run{"Ann", 30}, run{"Bo", 40}).Standings[0].Limits, match.Limits{})
		l.top(victories, "Ann 7", "Bo 1")
	})
}

func TestAWinOverSomeoneFarLowerMovesNeitherRating(t *testing.T) {
	inLeague(t, func(l *league) {
		for day := range 6 {
			l.race(monday.AddDate(0, 0, day), run{"Ann", 30}, run{"Bo", 40})
		}
		l.top(ratings, "Ann 1841", "Bo 1159")
		l.top(victories, "Ann 6")
		l.equal("rated races", []int{l.stats("Ann").RatedRaces, l.stats("Bo").RatedRaces}, []int{5, 5})
		l.race(monday.AddDate(0, 0, 6), run{"Bo", 30}, run{"Ann", 40})
		l.equal("an upset counts", l.stats("Bo").Rating.Value > 1300, true)
	})
}

func TestResultsRatedByAnEarlierReleaseKeepWhatTheyHave(t *testing.T) {
	inLeague(t, func(l *league) {
		const races = 2 * stats.MaxDailyVictories
		for i := range races {
			r := l.result(monday.Add(time.Duration(i)*time.Minute), gaveUp("Ann", 2), gaveUp("Bo", 0))
			r.Spec.Rated, r.Limited = true, false
			for place, change := range []float64{1, -1} {
				r.Standings[place].Unrated = ""
				r.Standings[place].Rating = match.Rating{Before: match.Skill{Mu: 25, Sigma: 8}, After: match.Skill{Mu: 25 + change, Sigma: 8}, Races: 1}
			}
			l.check(l.Record(l.t.Context(), r))
		}
		l.top(ratings, "Ann 1900", "Bo 1100")
		l.top(victories, "Ann 10")
	})
}
