package stats_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/internal/stats/rating"
	"github.com/impatience-race/impatience/match"
)

func TestOfTwoEqualTimesTheEarlierStandsHigherEverywhere(t *testing.T) {
	for _, names := range [][2]string{{"Zed", "Amy"}, {"Amy", "Zed"}} {
		for how, later := range map[string]time.Duration{"in two races": time.Minute, "in one millisecond of one race": 0} {
			t.Run(fmt.Sprint(names, how), func(t *testing.T) {
				inLeague(t, func(l *league) {
					first, second := run{names[0], 40}, run{names[1], 40}
					results := []match.Result{l.result(monday, first, second)}
					if later > 0 {
						// Settled the wrong way round, and then the first equals their own time.
						results = []match.Result{l.result(monday.Add(later), second), l.result(monday, first), l.result(monday.Add(time.Hour), first)}
					}
					for _, r := range results {
						l.check(l.Record(l.t.Context(), r))
					}
					deal := leaderboard.Board{Game: "exit", Kind: leaderboard.Deal, Subject: results[0].Spec.DealCode}
					for _, board := range []leaderboard.Board{fastest, weekly(fastest, monday), deal} {
						for _, q := range []leaderboard.Query{{}, {Around: l.id("Amy")}, {Among: []string{l.id("Amy"), l.id("Zed")}}} {
							l.shows(board, q, names[0]+" 40000", names[1]+" 40000")
						}
					}
				})
			})
		}
	}
}

func TestResultsCountOnceInAnyOrderAndHoweverOften(t *testing.T) {
	inLeague(t, func(l *league) {
		random := rand.New(rand.NewPCG(3, 4))
		names := []string{"Ann", "Bo", "Cy", "Di"}
		type tally struct {
			played, victories, best int
			mu                      float64
		}
		want := map[string]tally{}
		var results []match.Result
		for i := range 25 {
			var runs []run
			for place, p := range random.Perm(4)[:2+random.IntN(3)] {
				runs = append(runs, run{names[p], 20 + 50*place + random.IntN(50)})
			}
			r := l.result(monday.AddDate(0, 0, i), runs...) // a day apart, to keep under the daily limits
			for place, run := range runs {
				w, change := want[run.name], r.Standings[place].Rating
				if w.played++; w.played == 1 || run.seconds < w.best {
					w.best = run.seconds
				}
				if place == 0 {
					w.victories++
				}
				w.mu += change.After.Mu - change.Before.Mu
				want[run.name] = w
			}
			results = append(results, r, r, r)
		}
		random.Shuffle(len(results), func(i, j int) { results[i], results[j] = results[j], results[i] })
		var nodes sync.WaitGroup
		for share := range slices.Chunk(results, 25) {
			nodes.Go(func() {
				for _, r := range share {
					if err := l.Record(l.t.Context(), r); err != nil {
						l.t.Error(err)
					}
				}
			})
		}
		nodes.Wait()

		for name, w := range want {
			s := l.stats(name)
			l.equal(name+"'s races", []int{s.Played, s.Wins, s.RatedRaces, len(s.RatingHistory)}, []int{w.played, w.played, w.played, w.played})
			l.equal(name+"'s skill", math.Abs(s.Skill.Mu-25-w.mu) < 1e-9, true)
			for board, value := range map[leaderboard.Board]int64{
				fastest: int64(w.best) * 1000, victories: int64(w.victories), ratings: rating.Value(s.Skill),
			} {
				values, err := l.boards.Values(l.t.Context(), board, []string{l.id(name)})
				l.check(err)
				l.equal(fmt.Sprint(name, " on ", board), values[l.id(name)], value)
			}
		}
	})
}

func TestAWeekBeginsOnMondayUTC(t *testing.T) {
	inLeague(t, func(l *league) {
		l.race(monday.Add(-31*time.Second), run{"Ann", 30}, run{"Bo", 31})
		l.race(monday.Add(time.Hour), run{"Ann", 50}, run{"Bo", 60})
		l.top(weekly(fastest, monday.Add(-time.Millisecond)), "Ann 30000")
		l.top(weekly(fastest, monday.Add(7*24*time.Hour-time.Millisecond)), "Bo 31000", "Ann 50000")
		l.top(fastest, "Ann 30000", "Bo 31000")
		l.top(weekly(victories, monday), "Ann 1")
		l.top(victories, "Ann 2")
	})
}

func TestAStreakCountsDaysInThePlayersOwnZone(t *testing.T) {
	inLeague(t, func(l *league) {
		// Wins at 17:00 and 19:00 UTC straddle midnight in Kolkata, and at 05:00 and 07:00 in Chicago.
		for name, want := range map[string]int{"UTC": 2, "Asia/Kolkata": 2, "America/Chicago": 2, "Pacific/Auckland": 1} {
			_, err := l.players.Edit(l.t.Context(), l.id(name), player.Edits{TimeZone: &name})
			l.check(err)
			for _, hour := range []int{17, 19, 24 + 5, 24 + 7} {
				l.race(monday.Add(time.Duration(hour)*time.Hour), run{name, 30})
			}
			l.equal("the best streak in "+name, l.stats(name).Streak.Best, want)
		}

		const day = 24 * time.Hour
		l.race(monday.Add(2*day), run{"UTC", 30})
		l.race(monday.Add(3*day), run{"UTC", 0})
		streak := l.stats("UTC").Streak
		l.equal("until a whole day passes with no win", streak.Current(monday.Add(4*day-time.Second), time.UTC), 3)
		l.equal("once it has", streak.Current(monday.Add(4*day), time.UTC), 0)
		l.race(monday.Add(4*day), run{"UTC", 30})
		streak = l.stats("UTC").Streak
		l.equal("the next streak and the best", []int{streak.Days, streak.Best}, []int{1, 3})
	})
}

func TestARatingSettlesAfterTenRaces(t *testing.T) {
	inLeague(t, func(l *league) {
		for i := 1; i <= 10; i++ {
			l.race(monday.AddDate(0, 0, i), run{"Ann", 30}, run{fmt.Sprint("Rival ", i), 40})
			l.equal(fmt.Sprint("provisional after ", i), l.stats("Ann").Rating.Provisional, i < 10)
		}
	})
}

func TestARaceThatNobodyClearsPutsNobodyOnABoard(t *testing.T) {
	inLeague(t, func(l *league) {
		l.race(monday, run{"Ann", 0}, run{"Bo", 0})
		l.top(victories)
		l.top(ratings)
	})
}

func TestARemovedResultStaysRemoved(t *testing.T) {
	inLeague(t, func(l *league) {
		ctx := l.t.Context()
		l.race(monday, run{"Bo", 40}, run{"Ann", 50})
		honest := l.stats("Ann")
		original := l.race(monday.Add(time.Hour), run{"Ann", 12}, run{"Bo", 45})
		l.top(fastest, "Ann 12000", "Bo 40000")

		l.check(l.amend(l.without(original, "Ann")))
		l.check(l.Record(ctx, original)) // from a node that was slow

		l.equal("Ann's statistics", l.stats("Ann"), honest)
		deal := leaderboard.Board{Game: "exit", Kind: leaderboard.Deal, Subject: original.Spec.DealCode}
		for _, board := range []leaderboard.Board{fastest, weekly(fastest, monday), deal} {
			l.top(board, "Bo 40000", "Ann 50000")
		}
		l.top(victories, "Bo 1")
		l.equal("Bo's races", l.stats("Bo").Played, 2)
	})
}

func TestABanHidesAndADeletionErases(t *testing.T) {
	inLeague(t, func(l *league) {
		ctx, ann := l.t.Context(), l.id("Ann")
		l.race(monday, run{"Ann", 30}, run{"Bo", 40})
		l.check(l.Ban(ctx, ann, true))
		l.race(monday.Add(time.Hour), run{"Ann", 20}, run{"Bo", 50})
		l.top(fastest, "Bo 40000")
		l.top(victories)

		l.check(l.Ban(ctx, ann, false))
		l.top(fastest, "Ann 20000", "Bo 40000")
		l.top(victories, "Ann 2")

		late := l.result(monday.Add(2*time.Hour), run{"Ann", 15}, run{"Bo", 50})
		l.check(l.Delete(ctx, ann))
		l.check(l.Record(ctx, late))
		l.top(fastest, "Bo 40000")
		l.top(victories)
		_, lines, err := l.History(ctx, ann, 0, 10)
		l.check(err)
		l.equal("Ann's history and races", []int{lines, l.stats("Ann").Played}, []int{0, 0})
	})
}
