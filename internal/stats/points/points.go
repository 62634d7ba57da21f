// Package points scores several races as one contest, such as a room's series. It is pure.
package points

import (
	"cmp"
	"slices"
	"time"

	"github.com/impatience-race/impatience/match"
)

// Total is what one racer has earned in some races.
type Total struct {
	Points int           `json:"points,omitzero"`
	Clears int           `json:"clears,omitzero"`
	Time   time.Duration `json:"time,omitzero"` // of the clears, added up
}

// Earned returns what one standing of a result is worth: a point for each racer placed
// strictly below it, and one for clearing. The absent did not race, so they give no point,
// and a removed result neither earns nor gives one.
func Earned(result match.Result, s match.Standing) Total {
	if s.Removed {
		return Total{}
	}
	beaten := 0
	for _, rival := range result.Standings {
		if rival.Place > s.Place && !rival.Absent && !rival.Removed {
			beaten++
		}
	}
	return For(beaten, s.State == match.Cleared, s.Time)
}

// For returns what a run is worth that took so long and is placed above so many others.
func For(beaten int, cleared bool, took time.Duration) Total {
	if !cleared {
		return Total{Points: beaten}
	}
	return Total{Points: beaten + 1, Clears: 1, Time: took}
}

// Add returns the sum of two totals.
func (t Total) Add(other Total) Total {
	return Total{Points: t.Points + other.Points, Clears: t.Clears + other.Clears, Time: t.Time + other.Time}
}

// Sub returns t without other.
func (t Total) Sub(other Total) Total {
	return Total{Points: t.Points - other.Points, Clears: t.Clears - other.Clears, Time: t.Time - other.Time}
}

// Compare orders totals best first: by most points, then most clears, then least time.
func Compare(a, b Total) int {
	return cmp.Or(cmp.Compare(b.Points, a.Points), cmp.Compare(b.Clears, a.Clears), cmp.Compare(a.Time, b.Time))
}

// Place returns the place of t, from 1, among totals that are sorted by [Compare].
// Equals share a place, and the next is skipped.
func Place(sorted []Total, t Total) int {
	ahead, _ := slices.BinarySearchFunc(sorted, t, Compare)
	return ahead + 1
}
