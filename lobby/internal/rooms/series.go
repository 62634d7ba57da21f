package rooms

import (
	"slices"

	"github.com/impatience-race/impatience/match"
)

// Series is the running score of a room's races.
type Series struct {
	Races    int     `json:"races"`
	Wins     []Tally `json:"wins,omitzero"`     // most first; of equals, who got there first
	WinnerID string  `json:"winnerId,omitzero"` // set once someone reaches Settings.FirstTo
}

// Tally is one racer's wins in a series.
type Tally struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Wins int    `json:"wins"`
}

func (s *Series) add(winner match.Racer, firstTo int) {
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
