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
	takings       map[source]*takings
}

// ledger is what a recount says that the profiles and boards hold.
type ledger struct {
	careers map[string]*career
	boards  map[string]map[string]entry // by route, then player
	week    time.Time                   // the start of the present one
	// upgrading is set if d8655db may have ended some of the races.
	upgrading bool
}

func newLedger() *ledger {
	return &ledger{careers: map[string]*career{}, boards: map[string]map[string]entry{}, week: thisWeek()}
}

func thisWeek() time.Time { return time.Now().Truncate(7 * 24 * time.Hour) }

// add counts a race for the people in it, and reports whether it was rated. A player's races must come in order.
func (l *ledger) add(race *race, runs []*run) (rated bool) {
	people := present(runs)
	for _, r := range people {
		if l.careers[r.PlayerID] == nil {
			l.careers[r.PlayerID] = &career{skill: newcomer, takings: map[source]*takings{}}
		}
		r.novice = l.careers[r.PlayerID].Wins == 0
		l.careers[r.PlayerID].count(race.RaceID, r)
		if r.Unranked.Code == "" {
			l.rank(race, r)
		}
		if race.Mode == "ghost" && r.State == "cleared" && !r.tooFast() {
			l.post(race.Game+"/deal?dealCode="+race.DealCode, race, r, r.TimeMs) // nobody here clears a ghost's deal twice
		}
	}
	if !race.room.settings.Rated || countOf(race.Standings, func(s standing) bool { return !s.Bot }) < 2 {
		return false
	}
	field := counted(people)
	// d8655db rated everyone with no limits, whoever cleared. That was wrong, but its results keep what they have.
	formerly := l.upgrading && len(field) < len(people) && ratesAll(race, people)
	if formerly {
		field = people
	}
	l.rate(race, field, !formerly)
	return len(field) > 0
}

// ratesAll reports whether a race's stored result gives each of the people a rating.
func ratesAll(race *race, people []*run) bool {
	unrated := slices.DeleteFunc(slices.Clone(race.Standings), func(s standing) bool { return s.Rating.Value != 0 })
	return len(race.Standings)-len(unrated) == len(people)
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

func (l *ledger) rate(race *race, people []*run, limited bool) {
	before := make([]skill, len(people))
	for i, r := range people {
		before[i] = l.careers[r.PlayerID].skill
	}
	skills, gains := rate(before, people)
	if limited {
		dropMismatches(before, skills, gains)
	}
	for i, after := range skills {
		r, c := people[i], l.careers[people[i].PlayerID]
		won := !slices.ContainsFunc(people, func(other *run) bool { return other != r && other.ratedPlace() <= r.ratedPlace() })
		var over excess
		if limited {
			over = c.take(race, people, i, gains[i], won)
		}
		r.Uncounted.Code = over.code()
		if !over.everything {
			after.mu -= over.points / 40
			c.rated++
			c.skill, c.Rating.Value, c.Rating.Provisional = after, after.value(), c.rated < 10
			c.RatingHistory = append(c.RatingHistory, struct{ Value int64 }{after.value()})
			c.RatingHistory = c.RatingHistory[max(len(c.RatingHistory)-200, 0):]
			r.Rating.Value, r.Rating.Change, r.Rating.Provisional = after.value(), after.value()-before[i].value(), c.Rating.Provisional
			l.post(race.Game+"/rating?", race, r, after.value())
		}
		if !won || over.victory {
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
