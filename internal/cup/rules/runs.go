package rules

import (
	"cmp"
	"slices"
	"time"

	"github.com/impatience-race/impatience/match"
)

// Run is one entrant's result in one round, as much of it as the table needs.
type Run struct {
	PlayerID string        `json:"id"`
	RaceID   string        `json:"raceId"`
	RoomCode string        `json:"room,omitzero"` // of an attempt
	Place    int           `json:"place"`         // in its own race, which settles equal times
	Cleared  bool          `json:"cleared,omitzero"`
	Time     time.Duration `json:"time,omitzero"` // of a clear
	BestLeft int           `json:"left,omitzero"`
	Removed  bool          `json:"removed,omitzero"` // by a moderator
}

// RunsOf returns the runs in a race of the cup. Someone who was absent from a live round has
// missed it, but an attempt stands however it was left.
func (c *Cup) RunsOf(result match.Result) []Run {
	var runs []Run
	for _, s := range result.Standings {
		run := Run{PlayerID: s.ID, RaceID: result.Spec.ID, Place: s.Place, BestLeft: s.BestLeft, Removed: s.Removed}
		if s.State == match.Cleared {
			run.Cleared, run.Time = true, s.Time
		}
		if c.Settings.Pace == Anytime {
			run.RoomCode = result.Spec.Room
		}
		if c.Settings.Pace == Anytime || !s.Absent {
			runs = append(runs, run)
		}
	}
	return runs
}

// Accepts reports whether a race can be round n of the cup.
func (c *Cup) Accepts(n int, spec match.Spec) bool {
	if c.Cancelled || c.checkRound(n) != nil {
		return false
	}
	begun := c.Rounds[n-1].RaceID
	return c.Settings.Pace == Anytime || spec.Room == c.RoomCode && (begun == "" || begun == spec.ID)
}

// Merge returns a round's runs, best first, with those of one race added or brought up to date.
// A player's first race in the round is the one that stands.
func Merge(round, race []Run) []Run {
	merged := slices.Clone(round)
	for _, run := range race {
		i := slices.IndexFunc(merged, func(r Run) bool { return r.PlayerID == run.PlayerID })
		switch {
		case i < 0:
			merged = append(merged, run)
		case merged[i].RaceID == run.RaceID:
			merged[i] = run
		}
	}
	slices.SortStableFunc(merged, compareRuns)
	return merged
}

// compareRuns orders runs as a race does: clears by their times, and then the fewest cards left.
func compareRuns(a, b Run) int {
	if a.Cleared && b.Cleared {
		return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Place, b.Place))
	}
	return cmp.Compare(a.BestLeft, b.BestLeft)
}
