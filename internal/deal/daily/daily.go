// Package daily is the daily deal's calendar and terms. Package sealed deals its cards.
package daily

import (
	"slices"
	"time"

	"github.com/impatience-race/impatience/engine/solver"
)

// The terms of an attempt.
const (
	Difficulty = solver.Medium
	Countdown  = 3 * time.Second
	TimeLimit  = 30 * time.Minute
)

const day = 24 * time.Hour

// Day returns the date of the deal that is current at t.
func Day(t time.Time) string { return t.UTC().Format(time.DateOnly) }

// Next returns when the deal that is current at t gives way.
func Next(t time.Time) time.Time { return t.UTC().Truncate(day).Add(day) }

// Opens returns when the last attempt at a date's deal must have ended, or the
// zero time for no date.
func Opens(date string) time.Time {
	t, err := time.Parse(time.DateOnly, date)
	if err != nil {
		return time.Time{}
	}
	return Next(t).Add(Countdown + TimeLimit)
}

// InPlay returns the dates whose deals may be in play at t: today's and, until its
// last attempt must have ended, yesterday's.
func InPlay(t time.Time) []string {
	return slices.Compact([]string{Day(t), Day(t.Add(-Countdown - TimeLimit))})
}
