package rules

import (
	"cmp"
	"math"
	"slices"

	"github.com/impatience-race/impatience/internal/stats/points"
)

// Table is how a cup stands. It follows from the entries and the runs alone.
type Table struct {
	Standings []Standing     // best first; equals in order of entry
	Teams     []TeamStanding // best first
	// Ranked is each round's runs that count, best first.
	Ranked [][]*Cell
}

// Standing is one entrant's row.
type Standing struct {
	PlayerID     string
	Team         int
	Disqualified bool
	Place        int
	points.Total
	OutAfter int    // the round that put them out of a knockout, or 0
	Cells    []Cell // one for each round

	index int // among the entries
}

// Cell is one entrant's round.
type Cell struct {
	Run *Run // nil if they have none
	// Place is among the round's runs that count. It is 0 for a run that is removed or disqualified.
	Place  int
	Points int
}

// TeamStanding is one team's row.
type TeamStanding struct {
	Team    int
	Place   int
	Points  float64
	Members int
	Rounds  []*float64 // the mean of the members who raced each; nil if none did
}

// Count works out the table from each round's runs, which are as [Merge] returns them.
func (c *Cup) Count(runs [][]Run) Table {
	rounds := len(c.Rounds)
	t := Table{Standings: make([]Standing, len(c.Entries)), Ranked: make([][]*Cell, rounds)}
	rows, cells := make(map[string]*Standing, len(c.Entries)), make([]Cell, len(c.Entries)*rounds)
	for i, e := range c.Entries {
		t.Standings[i] = Standing{PlayerID: e.PlayerID, Team: e.Team, Disqualified: e.Disqualified, Cells: cells[i*rounds : (i+1)*rounds], index: i}
		rows[e.PlayerID] = &t.Standings[i]
	}
	for i, round := range c.Rounds {
		t.Ranked[i] = scoreRound(i, runs[i], round.Void, rows)
	}
	if c.Settings.Format == Knockout {
		c.knockOut(t)
	}
	slices.SortStableFunc(t.Standings, compareStandings)
	place(t.Standings, compareStandings, func(s *Standing, place int) { s.Place = place })
	t.Teams = c.countTeams(t.Standings)
	return t
}

// scoreRound fills in the cells of the round with index i, adds them to the totals, and returns those that count.
func scoreRound(i int, runs []Run, void bool, rows map[string]*Standing) []*Cell {
	ranked, owners := make([]*Cell, 0, len(runs)), make([]*Standing, 0, len(runs))
	for j := range runs {
		row := rows[runs[j].PlayerID]
		if row == nil {
			continue
		}
		row.Cells[i].Run = &runs[j]
		if !runs[j].Removed && !row.Disqualified {
			ranked, owners = append(ranked, &row.Cells[i]), append(owners, row)
		}
	}
	place(ranked, func(a, b *Cell) int { return compareRuns(*a.Run, *b.Run) }, func(cell **Cell, place int) { (*cell).Place = place })
	if void {
		return ranked
	}
	beaten := 0
	for j, cell := range slices.Backward(ranked) {
		if j+1 < len(ranked) && ranked[j+1].Place != cell.Place {
			beaten = len(ranked) - (j + 1)
		}
		earned := points.For(beaten, cell.Run.Cleared, cell.Run.Time)
		cell.Points, owners[j].Total = earned.Points, owners[j].Add(earned)
	}
	return ranked
}

// place numbers sorted rows from 1. Equals share a place, and the next is skipped.
func place[T any](sorted []T, compare func(a, b T) int, set func(row *T, place int)) {
	current := 1
	for i := range sorted {
		if i > 0 && compare(sorted[i-1], sorted[i]) != 0 {
			current = i + 1
		}
		set(&sorted[i], current)
	}
}

// knockOut marks who dropped out after each round: those who missed it, and the last third of those who
// raced it. Only a player's latest round can put them out, so a recount never undoes a round that they raced.
func (c *Cup) knockOut(t Table) {
	for s := range t.Standings {
		row, latest := &t.Standings[s], 0
		for i, cell := range row.Cells {
			if cell.Place > 0 {
				latest = i
			}
		}
		for i := latest; i < len(c.Rounds) && row.OutAfter == 0; i++ {
			racers, place := len(t.Ranked[i]), row.Cells[i].Place
			through := max(racers-max(racers/3, 1), 1)
			if !c.Rounds[i].Void && racers > 0 && (place == 0 || place > through) {
				row.OutAfter = i + 1
			}
		}
	}
}

// compareStandings puts the disqualified last, and in a knockout those who lasted longer first.
func compareStandings(a, b Standing) int {
	return cmp.Or(cmp.Compare(b.lasted(), a.lasted()), points.Compare(a.Total, b.Total))
}

func (s Standing) lasted() int {
	switch {
	case s.Disqualified:
		return 0
	case s.OutAfter == 0:
		return math.MaxInt
	}
	return s.OutAfter
}

func (c *Cup) countTeams(standings []Standing) []TeamStanding {
	teams := make([]TeamStanding, len(c.Settings.Teams))
	for team := range teams {
		members := slices.DeleteFunc(slices.Clone(standings), func(s Standing) bool { return s.Team != team || s.Disqualified })
		row := TeamStanding{Team: team, Members: len(members), Rounds: make([]*float64, len(c.Rounds))}
		for i := range c.Rounds {
			sum, racers := 0, 0
			for _, s := range members {
				if s.Cells[i].Place > 0 {
					sum, racers = sum+s.Cells[i].Points, racers+1
				}
			}
			if racers > 0 {
				mean := float64(sum) / float64(racers)
				row.Rounds[i], row.Points = new(hundredths(mean)), row.Points+mean
			}
		}
		row.Points = hundredths(row.Points)
		teams[team] = row
	}
	compare := func(a, b TeamStanding) int { return cmp.Compare(b.Points, a.Points) }
	slices.SortStableFunc(teams, compare)
	place(teams, compare, func(t *TeamStanding, place int) { t.Place = place })
	return teams
}

// hundredths rounds a team's points, so that teams which show the same figure share a place.
func hundredths(x float64) float64 { return math.Round(x*100) / 100 }

// Row returns a player's standing, or nil.
func (t Table) Row(playerID string) *Standing {
	if i := slices.IndexFunc(t.Standings, func(s Standing) bool { return s.PlayerID == playerID }); i >= 0 {
		return &t.Standings[i]
	}
	return nil
}
