package wire

import (
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/match"
)

// Stats is how a player has done at one game.
type Stats struct {
	Played        int           `json:"played"`
	Wins          int           `json:"wins"`
	WinRate       *float64      `json:"winRate"`
	FastestMs     *int64        `json:"fastestMs"`
	FastestRaceID *string       `json:"fastestRaceId"`
	FewestMoves   *int          `json:"fewestMoves"`
	BestScore     *int          `json:"bestScore"`
	CurrentStreak int           `json:"currentStreak"`
	BestStreak    int           `json:"bestStreak"`
	Victories     int64         `json:"victories"`
	Rating        *ratingNow    `json:"rating"`
	RatingHistory []ratingPoint `json:"ratingHistory"`
}

type ratingNow struct {
	Value       int64 `json:"value"`
	Provisional bool  `json:"provisional"`
}

type ratingPoint struct {
	At    int64 `json:"at"`
	Value int64 `json:"value"`
}

// NewStats returns a career's statistics for every game, as of now in the player's zone.
func NewStats(c stats.Career, now time.Time, zone *time.Location) map[string]Stats {
	all := map[string]Stats{}
	for _, game := range engine.Games() {
		s := c.Games[game.ID()]
		if s == nil {
			s = &stats.Stats{}
		}
		stats := Stats{
			Played:        s.Played,
			Wins:          s.Wins,
			WinRate:       share(s.Wins, s.Played),
			CurrentStreak: s.Streak.Current(now, zone),
			BestStreak:    s.Streak.Best,
			Victories:     s.AllTime.Victories.Value,
			RatingHistory: Each(s.RatingHistory, func(p stats.Point) ratingPoint { return ratingPoint{p.At.UnixMilli(), p.Value} }),
		}
		if s.Played > 0 {
			stats.BestScore = &s.BestScore
		}
		if s.Wins > 0 {
			stats.FastestMs, stats.FastestRaceID, stats.FewestMoves = &s.Fastest.Value, &s.Fastest.RaceID, &s.FewestMoves
		}
		if s.RatedRaces > 0 {
			stats.Rating = &ratingNow{s.Rating.Value, s.Rating.Provisional}
		}
		all[game.ID()] = stats
	}
	return all
}

// PastRace is a line of a player's history. It has no deal code, which for a
// daily attempt would be a secret.
type PastRace struct {
	RaceID     string             `json:"raceId"`
	Game       string             `json:"game"`
	Mode       match.Mode         `json:"mode"`
	Day        *string            `json:"day"`
	Difficulty *solver.Difficulty `json:"difficulty"`
	EndedAt    int64              `json:"endedAt"`
	RacerCount int                `json:"racerCount"`
	outcome
}

// NewHistory returns outcomes as clients see them.
func NewHistory(history []stats.Outcome) []PastRace {
	return Each(history, func(o stats.Outcome) PastRace {
		return PastRace{o.RaceID, o.Game, o.Format.Mode, DayOf(o.Format), OrNull(o.Difficulty), o.EndedAt.UnixMilli(), o.Racers, newOutcome(o.Standing, o.Unranked)}
	})
}
