package wire

import (
	"time"

	"github.com/impatience-race/impatience/internal/leaderboard"
	"github.com/impatience-race/impatience/internal/match"
	"github.com/impatience-race/impatience/internal/player"
)

// Leaderboard is a page of a board.
type Leaderboard struct {
	Entries    []Entry `json:"entries"`
	Size       int     `json:"size"`
	Pinned     *Entry  `json:"pinned"`
	NextCursor *string `json:"nextCursor"`
}

// row is what an entry of any board has.
type row struct {
	Rank   int           `json:"rank"`
	Player player.Player `json:"player"`
	At     int64         `json:"at"`
	RaceID string        `json:"raceId"`
}

func newRow(e leaderboard.Entry, name func(string) string) row {
	return row{e.Rank, player.Player{ID: e.PlayerID, Name: name(e.PlayerID)}, e.At.UnixMilli(), e.RaceID}
}

// Entry is a row of a leaderboard.
type Entry struct {
	row
	Value       int64 `json:"value"`
	Provisional bool  `json:"provisional"`
	Ranked      bool  `json:"ranked"`
}

// NewLeaderboard returns a page with its players called what name says.
func NewLeaderboard(page leaderboard.Page, name func(string) string, next *string) Leaderboard {
	newEntry := func(e leaderboard.Entry) Entry { return Entry{newRow(e, name), e.Value, e.Provisional, !e.Unranked} }
	board := Leaderboard{Entries: each(page.Entries, newEntry), Size: page.Size, NextCursor: next}
	if page.Pinned != nil {
		board.Pinned = new(newEntry(*page.Pinned))
	}
	return board
}

// LeaderboardMessage is the live socket's message for a board.
func LeaderboardMessage(topic string, board Leaderboard) []byte {
	return Encode(struct {
		Type  string `json:"type"`
		Topic string `json:"topic"`
		Leaderboard
	}{"leaderboard", topic, board})
}

// Attempt is someone's best try at a ghost.
type Attempt struct {
	row
	State    match.State `json:"state"`
	BestLeft int         `json:"bestLeft"`
	TimeMs   *int64      `json:"timeMs"`
}

// NewAttempts returns a page of a challenge's board.
func NewAttempts(page leaderboard.Page, name func(string) string) []Attempt {
	return each(page.Entries, func(e leaderboard.Entry) Attempt {
		return Attempt{newRow(e, name), e.State, e.BestLeft, clearTime(e.State, time.Duration(e.Value)*time.Millisecond)}
	})
}

// Challenge is a run that others are invited to beat.
type Challenge struct {
	RaceID      string   `json:"raceId"`
	Game        string   `json:"game"`
	Difficulty  *string  `json:"difficulty"`
	EndedAt     int64    `json:"endedAt"`
	Standing    Standing `json:"standing"`
	URL         string   `json:"url"`
	ClosedUntil *int64   `json:"closedUntil"`
}

// NewChallenge returns the challenge to beat one standing of a result.
func NewChallenge(r match.Result, s match.Standing, url string, closedUntil time.Time) Challenge {
	return Challenge{r.Spec.ID, r.Spec.Game(), orNull(string(r.Spec.Difficulty)), r.EndedAt.UnixMilli(), NewStanding(r.Spec, s), url, instant(closedUntil)}
}
