package wire

import (
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/match"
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
	Value       int64     `json:"value"`
	Provisional bool      `json:"provisional"`
	Unranked    *unranked `json:"unranked"`
}

// NewLeaderboard returns a page with its players called what name says.
func NewLeaderboard(page leaderboard.Page, name func(string) string, next *string) Leaderboard {
	newEntry := func(e leaderboard.Entry) Entry {
		entry := Entry{row: newRow(e, name), Value: e.Value, Provisional: e.Provisional}
		if e.Unranked { // a time with any other flaw is on no board
			entry.Unranked = newUnranked(match.UnrankedNamedDeal)
		}
		return entry
	}
	board := Leaderboard{Entries: Each(page.Entries, newEntry), Size: page.Size, NextCursor: next}
	if page.Pinned != nil {
		board.Pinned = new(newEntry(*page.Pinned))
	}
	return board
}

// LeaderboardMessage is the live socket's message for a board.
func LeaderboardMessage(board Leaderboard) []byte {
	return Encode(struct {
		Type string `json:"type"`
		Leaderboard
	}{"leaderboard", board})
}
