package wire

import (
	"fmt"
	"time"

	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/match"
)

// uncounted is why a rated race did not count for a racer, or not in full.
type uncounted struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

var unratedMessages = map[match.Unrated]string{
	match.UnratedNoClear:  "This race moves no rating and gives no victory, since no person cleared the deal at 0.4 s a play or slower.",
	match.UnratedNewGuest: "Someone who has never cleared a deal is rated only in races where they remove a quarter of the cards.",
	match.UnratedNoRival: "This race moves no rating and gives no victory, since no rival counted. " +
		"A rival does not count if they were absent, had their result removed, or have never cleared a deal and took off under a quarter of the cards.",
}

const limitsEnd = " Players who have never cleared a deal count as one. The limits start again at 00:00 UTC."

var victoryLimit = fmt.Sprintf("One opponent can give %d victories a day, so this race gives none.", stats.MaxDailyVictories)

func newUncounted(s match.Standing) *uncounted {
	switch withheld := s.Limits.Withheld > 0; {
	case s.Removed:
		return nil
	case s.Unrated != "":
		return &uncounted{string(s.Unrated), unratedMessages[s.Unrated]}
	case !withheld && s.Rating.Races == 0 && s.Rating.Before != match.Skill{}:
		message := fmt.Sprintf("A win over someone rated more than %d lower moves neither rating.", stats.MaxGap)
		if s.Limits.NoVictory {
			message += " " + victoryLimit
		}
		return &uncounted{"rating_gap", message}
	case withheld && s.Limits.NoVictory:
		return &uncounted{"both_limits", fmt.Sprintf("One opponent can give %d rating points and %d victories a day, and this race went over both.",
			stats.MaxDailyPoints, stats.MaxDailyVictories) + limitsEnd}
	case withheld:
		return &uncounted{"rating_limit", fmt.Sprintf("One opponent can give %d rating points a day, and this race went over that.", stats.MaxDailyPoints) + limitsEnd}
	case s.Limits.NoVictory:
		return &uncounted{"victory_limit", victoryLimit + limitsEnd}
	default:
		return nil
	}
}

// Takings is what a player has had from each opponent on one day.
type Takings struct {
	Day  string                 `json:"day"`
	From map[string]stats.Taken `json:"from"`
}

// NewTakings returns nil for a player who has none.
func NewTakings(t stats.Takings) *Takings {
	if len(t.From) == 0 {
		return nil
	}
	return &Takings{time.Unix(0, 0).UTC().AddDate(0, 0, t.Day).Format(time.DateOnly), t.From}
}
