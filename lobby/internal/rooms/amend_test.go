package rooms

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/impatience-race/impatience/match"
)

// byRacer is what a series says of each racer, whatever the order of equals.
func byRacer(s Series) map[string]string {
	all := map[string]string{}
	for _, score := range s.Scores {
		all[score.ID] = fmt.Sprint(score.Total, s.WinsOf(score.ID))
	}
	for _, past := range s.History {
		all[past.RaceID] = past.WinnerID
	}
	return all
}

func TestAnAmendedSeriesIsOneThatCountedTheAmendedResults(t *testing.T) {
	racers := []string{"ann", "bo", "cy"}
	rapid.Check(t, func(t *rapid.T) {
		var series Series
		results := make([]match.Result, rapid.IntRange(1, maxHistory+3).Draw(t, "races"))
		for i := range results {
			start := time.Unix(int64(i+1)*600, 0)
			results[i] = match.Result{Spec: match.Spec{ID: fmt.Sprint(i), StartsAt: start}, EndedAt: start.Add(time.Minute)}
			for place, id := range rapid.Permutation(racers).Draw(t, "order") {
				run := match.Standing{Racer: match.Racer{ID: id}, Place: place + 1, State: match.Cleared, Time: time.Duration(place+1) * time.Second}
				results[i].Standings = append(results[i].Standings, run)
			}
			series.Races++
			series.add(results[i], 0)
		}
		var told []match.Result
		for range rapid.IntRange(1, 6).Draw(t, "amendments") {
			result := &results[rapid.IntRange(0, len(results)-1).Draw(t, "race")]
			*result = result.Without(rapid.SliceOfDistinct(rapid.SampledFrom(racers), rapid.ID).Draw(t, "removed"))
			result.Revision++
			told = append(told, *result)
		}
		earlier := match.Result{Spec: match.Spec{ID: "of an earlier series"}, Standings: results[0].Standings, Revision: 1}.Without(racers)
		for _, result := range rapid.Permutation(slices.Concat(told, told, []match.Result{earlier})).Draw(t, "order told") {
			series.amend(result, 0)
		}

		var want Series
		for _, result := range results {
			want.Races++
			want.add(result, 0)
		}
		if !reflect.DeepEqual(byRacer(series), byRacer(want)) {
			t.Fatalf("got %v, want %v", byRacer(series), byRacer(want))
		}
	})
}
