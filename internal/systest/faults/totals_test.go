package faults

import (
	"cmp"
	"slices"
	"strings"
)

// This file audits what the site adds up over races.

func (a *auditor) checkSeries(r *room, races []*race) {
	t := a.t
	held, wins := 0, map[string]int{}
	for _, race := range races {
		if race.room == r {
			held++
			if id := winnerOf(race); id != "" {
				wins[id]++
			}
		}
	}
	var answer struct {
		Room struct {
			Series struct {
				RaceCount int
				Tallies   []struct {
					PlayerID string
					RacesWon int
				}
			}
		}
	}
	a.getAs(r.players[0], "rooms/"+r.code, &answer)
	tally := map[string]int{}
	for _, w := range answer.Room.Series.Tallies {
		tally[w.PlayerID] = w.RacesWon
	}
	equal(t, "room "+r.code+": races logged, races counted, wins", []any{held, answer.Room.Series.RaceCount, tally}, []any{r.races, r.races, wins})
}

func (a *auditor) checkProfiles(r *room) {
	t := a.t
	for _, player := range r.players {
		if r.deleted && player.ID == r.leaver {
			continue
		}
		want := cmp.Or(a.careers[player.ID], &career{})
		var profile struct{ Stats map[string]stats }
		a.get("players/"+player.ID, &profile)
		equal(t, "statistics of "+player.ID, profile.Stats[r.settings.Game], want.stats)
		var history []string
		for _, line := range a.list("players/" + player.ID + "/races?") {
			history = append(history, line.RaceID)
		}
		equal(t, "history of "+player.ID, history, want.races)
	}
}

// list returns every page of a board or a history.
func (a *auditor) list(route string) []entry {
	var all []entry
	for cursor := "0"; cursor != ""; {
		var page struct {
			Entries, Races []entry
			NextCursor     string
		}
		a.get(route+"&cursor="+cursor, &page)
		all, cursor = slices.Concat(all, page.Entries, page.Races), page.NextCursor
	}
	return all
}

func (a *auditor) checkBoard(board string) {
	rows := a.list("leaderboards/" + board)
	if strings.HasSuffix(board, "week") && !thisWeek().Equal(a.week) {
		return // the week turned during the audit, and the route now gives the new one
	}
	sign := int64(1)
	if strings.Contains(board, "/rating") || strings.Contains(board, "/victories") {
		sign = -1
	}
	inOrder := slices.IsSortedFunc(rows, func(a, b entry) int {
		return cmp.Or(cmp.Compare(sign*a.Value, sign*b.Value), cmp.Compare(a.At, b.At))
	})
	equal(a.t, board+" is in order", inOrder, true)
	slices.SortFunc(rows, byPlayer)
	want := a.rows(board)
	for i := range min(len(rows), len(want)) {
		if a.lossy && rows[i].At < want[i].At {
			want[i].At = rows[i].At // the run's last move was sent again after its result
		}
	}
	equal(a.t, board, rows, want)
}

// checkRetention checks that the logs kept for good are those of personal bests, as any ranked daily attempt here is, and of cups.
func (a *auditor) checkRetention(races []*race) {
	best := map[string]bool{}
	for _, c := range a.careers {
		best[c.keeps] = true
	}
	for _, race := range races {
		equal(a.t, "race "+race.RaceID+" is kept for good", race.log.Expires.IsZero(), best[race.RaceID] || race.room.cup != nil)
	}
}
