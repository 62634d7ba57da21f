package match_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/impatience-race/impatience/match"
)

func TestRemovingRacersMovesTheOthersUp(t *testing.T) {
	var raced match.Result
	for i, place := range []int{1, 2, 2, 4, 5} {
		raced.Standings = append(raced.Standings, match.Standing{Racer: match.Racer{ID: "abcde"[i : i+1]}, Place: place})
	}
	result := raced
	for _, c := range []struct {
		removed []string
		places  []int
		winner  string
	}{
		{[]string{"a"}, []int{5, 1, 1, 3, 4}, ""},
		{[]string{"a", "b"}, []int{4, 4, 1, 2, 3}, "c"},
		{[]string{"d"}, []int{1, 2, 2, 5, 4}, "a"},
		{[]string{"a", "b", "c", "d"}, []int{2, 2, 2, 2, 1}, "e"},
		{[]string{"a", "b", "c", "d", "e"}, []int{1, 1, 1, 1, 1}, ""},
	} {
		result = result.Without(c.removed)
		var places []int
		for _, s := range result.Standings {
			places = append(places, s.Place)
		}
		winner, _ := result.Winner()
		if !slices.Equal(places, c.places) || winner.ID != c.winner || !slices.Equal(result.RemovedIDs(), c.removed) {
			t.Errorf("without %v: places %v, winner %q, removed %v", c.removed, places, winner.ID, result.RemovedIDs())
		}
	}
	if restored := result.Without(nil); !reflect.DeepEqual(restored, raced) {
		t.Errorf("restoring everyone gave %+v", restored)
	}
}
