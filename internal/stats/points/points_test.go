package points_test

import (
	"slices"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/stats/points"
	"github.com/impatience-race/impatience/match"
)

func TestARaceGivesAPointForEachRacerBeatenAndOneForAClear(t *testing.T) {
	result := match.Result{Standings: []match.Standing{
		{Place: 1, State: match.Cleared, Time: time.Minute},
		{Place: 2, State: match.TimedOut, Time: time.Hour},
		{Place: 2, State: match.Resigned},
		{Place: 4, State: match.Resigned},
		{Place: 5, State: match.TimedOut, Absent: true},
	}}
	for i, want := range []points.Total{{Points: 4, Clears: 1, Time: time.Minute}, {Points: 1}, {Points: 1}, {}, {}} {
		if got := points.Earned(result, result.Standings[i]); got != want {
			t.Errorf("standing %d earns %+v, want %+v", i, got, want)
		}
	}
}

func TestTiesGoToMoreClearsAndThenToLessTime(t *testing.T) {
	want := []points.Total{
		{Points: 6},
		{Points: 5, Clears: 2, Time: time.Hour},
		{Points: 5, Clears: 1, Time: time.Second},
		{Points: 5, Clears: 1, Time: time.Minute},
		{Points: 5, Clears: 1, Time: time.Minute},
		{},
	}
	sorted := slices.Clone(want)
	slices.Reverse(sorted)
	slices.SortFunc(sorted, points.Compare)
	if !slices.Equal(sorted, want) {
		t.Fatalf("the order is %+v", sorted)
	}
	for i, place := range []int{1, 2, 3, 4, 4, 6} {
		if got := points.Place(sorted, sorted[i]); got != place {
			t.Errorf("%+v is placed %d, want %d", sorted[i], got, place)
		}
	}
}
