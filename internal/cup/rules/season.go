package rules

import (
	"slices"

	"github.com/impatience-race/impatience/internal/stats/points"
)

// SeasonLength is how many cups of a series make a season.
const SeasonLength = 52

// SeasonOf returns the season, from 1, of a series' cup number n.
func SeasonOf(n int) int { return (n-1)/SeasonLength + 1 }

// SeasonStanding is one player's row in a season's table.
type SeasonStanding struct {
	PlayerID string
	Place    int
	points.Total
	Cups int // that they raced in
	Wins int
}

// CountSeason adds up the cups that have finished, best first. Equals are in order of their first cup.
func CountSeason(cups []Cup) []SeasonStanding {
	var standings []SeasonStanding
	indexes := map[string]int{}
	for _, c := range cups {
		for _, e := range c.Entries {
			if e.Place == 0 || e.Done == 0 || e.Disqualified {
				continue
			}
			if _, seen := indexes[e.PlayerID]; !seen {
				indexes[e.PlayerID] = len(standings)
				standings = append(standings, SeasonStanding{PlayerID: e.PlayerID})
			}
			s := &standings[indexes[e.PlayerID]]
			s.Total = s.Add(e.Total)
			s.Cups++
			if e.won() {
				s.Wins++
			}
		}
	}
	compare := func(a, b SeasonStanding) int { return points.Compare(a.Total, b.Total) }
	slices.SortStableFunc(standings, compare)
	place(standings, compare, func(s *SeasonStanding, place int) { s.Place = place })
	return standings
}
