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
	skill         skill
	races         []string // newest first
	lastWin       int64    // a day's number
	streak, rated int
	keeps         string // the race of their best ranked time
}

// ledger is what a recount says that the profiles and boards hold.
type ledger struct {
	careers map[string]*career
	boards  map[string]map[string]entry // by route, then player
	week    time.Time                   // the start of the present one
}

func newLedger() *ledger {
	return &ledger{careers: map[string]*career{}, boards: map[string]map[string]entry{}, week: thisWeek()}
}

func thisWeek() time.Time { return time.Now().Truncate(7 * 24 * time.Hour) }

// add counts a race for the people in it. A player's races must come in order.
func (l *ledger) add(race *race, runs []*run) {
	people := present(runs)
	for _, r := range people {
		if l.careers[r.PlayerID] == nil {
			l.careers[r.PlayerID] = &career{skill: newcomer}
		}
		l.careers[r.PlayerID].count(race.RaceID, r)
		if r.Unranked.Code == "" {
			l.rank(race, r)
		}
		if race.Mode == "ghost" && r.State == "cleared" && !r.tooFast() {
			l.post(race.Game+"/deal?dealCode="+race.DealCode, race, r, r.TimeMs) // nobody here clears a ghost's deal twice
		}
	}
	if race.Rated {
		l.rate(race, people)
	}
}

// periods returns the queries of the boards that a run counts for.
func (l *ledger) periods(r *run) []string {
	if r.lastAt.Before(l.week) {
		return []string{""}
	}
	return []string{"", "period=week"}
}

func (l *ledger) rank(race *race, r *run) {
	for _, period := range l.periods(r) {
		board := race.Game + "/fastest?" + period
		if best, has := l.boards[board][r.PlayerID]; !has || r.TimeMs < best.Value {
			l.post(board, race, r, r.TimeMs)
		}
	}
	l.careers[r.PlayerID].keeps = l.boards[race.Game+"/fastest?"][r.PlayerID].RaceID
	l.post(race.Game+"/deal?dealCode="+race.DealCode, race, r, r.TimeMs)
	if race.Day != "" {
		l.post(race.Game+"/daily?day="+race.Day, race, r, r.TimeMs)
	}
}

func (l *ledger) rate(race *race, people []*run) {
	before := make([]skill, len(people))
	for i, r := range people {
		before[i] = l.careers[r.PlayerID].skill
	}
	for i, after := range rate(before, people) {
		r, c := people[i], l.careers[people[i].PlayerID]
		c.rated++
		c.skill, c.Rating.Value, c.Rating.Provisional = after, after.value(), c.rated < 10
		c.RatingHistory = append(c.RatingHistory, struct{ Value int64 }{after.value()})
		c.RatingHistory = c.RatingHistory[max(len(c.RatingHistory)-200, 0):]
		r.Rating.Value, r.Rating.Change, r.Rating.Provisional = after.value(), after.value()-before[i].value(), c.Rating.Provisional
		l.post(race.Game+"/rating?", race, r, after.value())

		if slices.ContainsFunc(people, func(other *run) bool { return other != r && other.ratedPlace() <= r.ratedPlace() }) {
			continue
		}
		c.Victories++
		for _, period := range l.periods(r) {
			board := race.Game + "/victories?" + period
			l.post(board, race, r, l.boards[board][r.PlayerID].Value+1)
		}
	}
}

func (c *career) count(raceID string, r *run) {
	c.Played++
	c.races = slices.Insert(c.races, 0, raceID)
	c.BestScore = max(c.BestScore, r.Score)
	if r.State != "cleared" {
		return
	}
	c.Wins++
	if c.Wins == 1 || r.TimeMs < c.FastestMs {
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
