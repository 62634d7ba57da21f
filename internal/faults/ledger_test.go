package faults

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// stats is a profile's figures for one game, as the protocol spells them.
type stats struct {
	Played, Wins, FewestMoves, BestScore, Victories, BestStreak int
	FastestMs                                                   int64
	FastestRaceID                                               string
	Rating                                                      struct {
		Value       int64
		Provisional bool
	}
	RatingHistory []struct{ Value int64 }
}

// entry is a row of a board.
type entry struct {
	Player struct{ ID string }
	Value  int64
	At     int64
	RaceID string
}

// career is one player's recount. Each plays one game, in one room.
type career struct {
	stats
	skill          skill
	races          []string // newest first
	lastWin        int64    // a day's number
	streak         int
	personalBestIn string // the race of their best ranked time
}

// ledger is what a recount says that the profiles and boards hold.
type ledger struct {
	careers map[string]*career
	boards  map[string]map[string]entry // by route, then player
	week    time.Time                   // the start of the present one
	ranked  int
}

func newLedger() *ledger {
	return &ledger{careers: map[string]*career{}, boards: map[string]map[string]entry{}, week: thisWeek()}
}

func thisWeek() time.Time { return time.Now().Truncate(7 * 24 * time.Hour) }

// add counts a rated race. A player's races must come in order.
func (l *ledger) add(race *race, runs []*run) {
	before := make([]skill, len(runs))
	for i, r := range runs {
		if l.careers[r.PlayerID] == nil {
			l.careers[r.PlayerID] = &career{skill: newcomer}
		}
		before[i] = l.careers[r.PlayerID].skill
	}
	for i, after := range rate(before, runs) {
		r, c := runs[i], l.careers[runs[i].PlayerID]
		c.count(race.RaceID, r, after)
		r.Rating.Value, r.Rating.Change, r.Rating.Provisional = after.value(), after.value()-before[i].value(), c.Rating.Provisional
		l.post(race.Game+"/rating?", race, r, after.value())

		victor := !slices.ContainsFunc(runs, func(other *run) bool { return other != r && other.ratedPlace() <= r.ratedPlace() })
		periods := []string{""}
		if !r.lastAt.Before(l.week) {
			periods = append(periods, "period=week")
		}
		for _, period := range periods {
			if board := race.Game + "/victories?" + period; victor {
				l.post(board, race, r, l.boards[board][r.PlayerID].Value+1)
			}
			board := race.Game + "/fastest?" + period
			if best, has := l.boards[board][r.PlayerID]; r.Unranked.Code == "" && (!has || r.TimeMs < best.Value) {
				l.post(board, race, r, r.TimeMs)
			}
		}
		if r.Unranked.Code == "" {
			l.ranked++
			l.post(race.Game+"/deal?code="+race.DealCode, race, r, r.TimeMs)
		}
		c.Victories = int(l.boards[race.Game+"/victories?"][r.PlayerID].Value)
		c.personalBestIn = l.boards[race.Game+"/fastest?"][r.PlayerID].RaceID
	}
}

func (c *career) count(raceID string, r *run, after skill) {
	c.Played++
	c.races = slices.Insert(c.races, 0, raceID)
	c.BestScore = max(c.BestScore, r.Score)
	c.skill, c.Rating.Value, c.Rating.Provisional = after, after.value(), c.Played < 10
	c.RatingHistory = append(c.RatingHistory, struct{ Value int64 }{after.value()})
	c.RatingHistory = c.RatingHistory[max(len(c.RatingHistory)-200, 0):]
	if r.State != "cleared" {
		return
	}
	if c.Wins++; c.Wins == 1 || r.TimeMs < c.FastestMs {
		c.FastestMs, c.FastestRaceID = r.TimeMs, raceID
	}
	c.FewestMoves = min(cmp.Or(c.FewestMoves, r.Moves), r.Moves)
	switch day := r.lastAt.Unix() / (24 * 60 * 60); day {
	case c.lastWin:
	case c.lastWin + 1:
		c.streak, c.lastWin = c.streak+1, day
	default:
		c.streak, c.lastWin = 1, day
	}
	c.BestStreak = max(c.BestStreak, c.streak)
}

func (l *ledger) post(board string, race *race, r *run, value int64) {
	if l.boards[board] == nil {
		l.boards[board] = map[string]entry{}
	}
	l.boards[board][r.PlayerID] = entry{struct{ ID string }{r.PlayerID}, value, r.lastAt.UnixMilli(), race.RaceID}
}

// rows returns a board's entries in order of player.
func (l *ledger) rows(board string) []entry {
	return slices.SortedFunc(maps.Values(l.boards[board]), byPlayer)
}

func byPlayer(a, b entry) int { return cmp.Compare(a.Player.ID, b.Player.ID) }
