package rooms

import (
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/stats/points"
	"github.com/impatience-race/impatience/match"
)

// These bound a room's record, however many strangers pass through it.
const (
	maxScores  = 2 * maxSeats
	maxHistory = 20
)

// Series is the running score of a room's races.
type Series struct {
	Races    int        `json:"races"`
	Wins     []Tally    `json:"wins,omitzero"`     // most first; of equals, who got there first
	WinnerID string     `json:"winnerId,omitzero"` // set once someone reaches Settings.FirstTo
	Scores   []Score    `json:"scores,omitzero"`   // best first
	History  []PastRace `json:"history,omitzero"`  // the latest races, oldest first
	// Since is when its first race started, which tells the races that History has dropped from an earlier series'.
	Since      time.Time   `json:"since,omitzero"`
	Amendments []Amendment `json:"amendments,omitzero"`
}

// Score is one racer's points in a series.
type Score struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Bot  bool   `json:"bot,omitzero"`
	points.Total
}

// PastRace is a finished race of a series.
type PastRace struct {
	RaceID   string    `json:"raceId"`
	Number   int       `json:"number"` // from 1
	Game     string    `json:"game"`
	EndedAt  time.Time `json:"endedAt"`
	WinnerID string    `json:"winnerId,omitzero"`
}

// Tally is one racer's wins in a series.
type Tally struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Wins int    `json:"wins"`
}

func (s *Series) clone() Series {
	c := *s
	c.Wins, c.Scores, c.History = slices.Clone(s.Wins), slices.Clone(s.Scores), slices.Clone(s.History)
	c.Amendments = slices.Clone(s.Amendments)
	return c
}

// add takes in the result of the series' latest race, which is already counted in Races.
// It counts the race as it was run, which is what an [Amendment] starts from.
func (s *Series) add(result match.Result, firstTo int) {
	if len(s.History) == 0 {
		s.Since = result.Spec.StartsAt
	}
	winner, won := result.Winner()
	if won {
		s.addWin(winner, firstTo)
	}
	s.addPoints(result)
	past := PastRace{RaceID: result.Spec.ID, Number: s.Races, Game: result.Spec.Game(), EndedAt: result.EndedAt, WinnerID: winner.ID}
	s.History = append(s.History[max(len(s.History)-maxHistory+1, 0):], past)
}

func (s *Series) addPoints(result match.Result) {
	for _, standing := range result.Standings {
		if standing.Absent {
			continue
		}
		i := slices.IndexFunc(s.Scores, func(score Score) bool { return score.ID == standing.ID })
		if i < 0 {
			i = len(s.Scores)
			s.Scores = append(s.Scores, Score{ID: standing.ID, Name: standing.Name, Bot: standing.Bot != ""})
		}
		s.Scores[i].Total = s.Scores[i].Add(points.Earned(result, standing))
	}
	slices.SortStableFunc(s.Scores, func(a, b Score) int { return points.Compare(a.Total, b.Total) })
	// A full table forgets the lowest of those who were not in this race.
	for i := len(s.Scores) - 1; len(s.Scores) > maxScores; i-- {
		if !result.Spec.Has(s.Scores[i].ID) {
			s.Scores = slices.Delete(s.Scores, i, i+1)
		}
	}
}

func (s *Series) addWin(winner match.Racer, firstTo int) {
	i := slices.IndexFunc(s.Wins, func(t Tally) bool { return t.ID == winner.ID })
	if i < 0 {
		// A room that strangers pass through for days forgets those with the fewest wins.
		s.Wins = append(s.Wins[:min(len(s.Wins), maxSeats-1)], Tally{ID: winner.ID})
		i = len(s.Wins) - 1
	}
	s.Wins[i].Name = winner.Name
	s.Wins[i].Wins++
	if s.Wins[i].Wins == firstTo {
		s.WinnerID = winner.ID
	}
	slices.SortStableFunc(s.Wins, func(a, b Tally) int { return b.Wins - a.Wins })
}

// WinsOf returns how many of the series' races a racer has won outright.
func (s *Series) WinsOf(playerID string) int {
	if i := slices.IndexFunc(s.Wins, func(t Tally) bool { return t.ID == playerID }); i >= 0 {
		return s.Wins[i].Wins
	}
	return 0
}

func (s *Series) rename(playerID, name string) {
	for i := range s.Wins {
		if s.Wins[i].ID == playerID {
			s.Wins[i].Name = name
		}
	}
	for i := range s.Scores {
		if s.Scores[i].ID == playerID {
			s.Scores[i].Name = name
		}
	}
}
