package stats

import (
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/stats/rating"
	"github.com/impatience-race/impatience/match"
)

// What one opponent can give a player at one game in a UTC day. The points are net of
// those lost to the same opponent. The loser's rating falls regardless, so the gap between
// two people who race all day still comes to match their results.
const (
	MaxDailyPoints    = 200
	MaxDailyVictories = 5
)

const (
	// novices is the one opponent that all novices count as, besides themselves. A new guest costs nothing to make.
	novices = "novices"
	// maxOpponents bounds a career's size. A day's further opponents count as novices.
	maxOpponents = 500
)

// Gain is the rating points that a race took from one opponent, or if negative gave them.
type Gain struct {
	From   string  `json:"from"` // from shortID
	Novice bool    `json:"novice,omitzero"`
	Points float64 `json:"points"`
}

// shortID is enough of a player's id to tell a day's opponents apart. A line of history has up to 99.
func shortID(playerID string) string { return playerID[:min(len(playerID), 8)] }

// Takings is what a player has had from each opponent on the last day that they were rated.
type Takings struct {
	Day  int              `json:"day"`  // from dayIn
	From map[string]Taken `json:"from"` // by game and opponent
}

// Taken is what one opponent has given.
type Taken struct {
	Points    float64 `json:"points"`
	Victories int     `json:"victories,omitzero"`
}

// limit takes out of a player's standing in a new result whatever is over their limits.
func (t *Takings) limit(result match.Result, s *match.Standing) {
	gains, game := gainsOf(result, s.ID), result.Spec.Game()
	t.turnTo(result.EndedAt)
	kept, withheld := t.takePoints(game, gains)
	s.Limits.Withheld = withheld
	s.Limits.NoVictory = victor(result.RatedPlaces(), s.ID) && !t.takeVictory(game, gains)
	s.Rating.After = rating.Add(s.Rating.After, -withheld)
	if kept == 0 {
		// A race that cannot move their rating does not help it to settle.
		s.Rating.After, s.Rating.Races = s.Rating.Before, 0
	}
}

// enforce adds an outcome to the takings, and returns it as it counts. That is as its result
// says, unless several of the player's races ended at once and each was rated without the others.
func (t *Takings) enforce(o Outcome) Outcome {
	if len(o.Gains) == 0 {
		return o
	}
	t.turnTo(o.EndedAt)
	_, withheld := t.takePoints(o.Game, o.Gains)
	o.Standing.Rating.After = rating.Add(o.Standing.Rating.After, -max(withheld-o.Standing.Limits.Withheld, 0))
	o.Victory = o.Victory && t.takeVictory(o.Game, o.Gains)
	return o
}

// turnTo starts afresh if at is on another day.
func (t *Takings) turnTo(at time.Time) {
	if day := dayIn(at, time.UTC); day != t.Day || t.From == nil {
		*t = Takings{Day: day, From: map[string]Taken{}}
	}
}

// keys returns the entries of From that a gain counts against.
func (t *Takings) keys(game string, gain Gain) []string {
	own, shared := game+"/"+gain.From, game+"/"+novices
	_, known := t.From[own]
	switch {
	case !known && len(t.From) >= maxOpponents:
		return []string{shared}
	case gain.Novice:
		return []string{own, shared}
	default:
		return []string{own}
	}
}

// takePoints adds as much of each gain as the limit allows, and returns the sums that were under and over it.
func (t *Takings) takePoints(game string, gains []Gain) (kept, withheld float64) {
	const roundingError = 1e-6
	for _, gain := range gains {
		keys, points := t.keys(game, gain), gain.Points
		for _, key := range keys {
			room := MaxDailyPoints - t.From[key].Points
			if room < roundingError {
				room = 0
			}
			points = min(points, room)
		}
		for _, key := range keys {
			t.From[key] = Taken{t.From[key].Points + points, t.From[key].Victories}
		}
		kept, withheld = kept+points, withheld+(gain.Points-points)
	}
	return kept, withheld
}

// takeVictory reports whether any of the beaten has a victory left to give. If so, it counts against them all.
func (t *Takings) takeVictory(game string, beaten []Gain) bool {
	spent := func(key string) bool { return t.From[key].Victories >= MaxDailyVictories }
	if !slices.ContainsFunc(beaten, func(gain Gain) bool { return !slices.ContainsFunc(t.keys(game, gain), spent) }) {
		return false
	}
	var keys []string
	for _, gain := range beaten {
		keys = append(keys, t.keys(game, gain)...)
	}
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		t.From[key] = Taken{t.From[key].Points, t.From[key].Victories + 1}
	}
	return true
}
