package leaderboard

import (
	"path"
	"time"

	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/store/retention"
	"github.com/impatience-race/impatience/match"
)

// Kind is what a board measures.
type Kind string

// Rating and Victories put the highest value first, and the others the lowest.
const (
	Rating    Kind = "rating"
	Victories Kind = "victories"
	Fastest   Kind = "fastest"
	Daily     Kind = "daily"
	Deal      Kind = "deal"
	Challenge Kind = "challenge"
)

// Board names one leaderboard.
type Board struct {
	Game       string
	Kind       Kind
	Difficulty solver.Difficulty // for Fastest
	Week       string            // from WeekOf; empty for all time
	// Subject is the day of a Daily, the code of a Deal, or the run of a Challenge.
	Subject string
}

// OfChallenge returns the board of attempts at a run's ghost.
func OfChallenge(game, raceID, playerID string) Board {
	return Board{Game: game, Kind: Challenge, Subject: raceID + "/" + playerID}
}

const week = 7 * 24 * time.Hour

// WeekOf returns the date of the Monday, in UTC, that begins t's week.
func WeekOf(t time.Time) string {
	return t.UTC().Truncate(week).Format(time.DateOnly) // the zero time is a Monday
}

func (b Board) ranking() string {
	return path.Join(keys.Board.Prefix, b.Game, string(b.Kind), string(b.Difficulty), b.Week, b.Subject)
}

// life returns how long a board outlasts its last change, or zero for good.
func (b Board) life() time.Duration {
	switch {
	case b.Week != "":
		return 2 * week
	case b.Kind == Deal:
		return retention.Period
	default:
		return 0
	}
}

// sign turns a value into a ranking's ascending score, and back.
func (b Board) sign() int64 {
	if b.Kind == Rating || b.Kind == Victories {
		return -1
	}
	return 1
}

// Mark is a player's value on a board and where it came from.
type Mark struct {
	Value  int64     `json:"value"`
	RaceID string    `json:"raceId"`
	At     time.Time `json:"at"`
	// Place is the racer's in that race. It orders two marks of one millisecond.
	Place       int         `json:"place,omitzero"`
	State       match.State `json:"state,omitzero"`
	BestLeft    int         `json:"bestLeft,omitzero"`
	Provisional bool        `json:"provisional,omitzero"`
	Unranked    bool        `json:"unranked,omitzero"`
	Aided       bool        `json:"aided,omitzero"` // only a Challenge takes such a run
}

// tie puts the earlier of two equal values first.
func (m Mark) tie() int64 {
	const places = 128 // more than a race has
	return m.At.UnixMilli()*places + int64(m.Place)
}

// Beats reports whether m should replace a player's other mark on a board of
// times. Any mark beats none, and a ranked time beats any set in a rehearsal.
func (m Mark) Beats(other Mark) bool {
	switch {
	case other.RaceID == "":
		return true
	case m.Unranked != other.Unranked:
		return other.Unranked
	default:
		return m.Value < other.Value || m.Value == other.Value && m.tie() < other.tie()
	}
}
