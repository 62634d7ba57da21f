package rooms

import (
	"slices"

	"github.com/impatience-race/impatience/internal/stats/points"
	"github.com/impatience-race/impatience/match"
)

// maxAmendments bounds a room's record. Further races of the series stay as they were counted.
const maxAmendments = 100

// Amendment is how a series now counts a race whose result a moderator has changed.
type Amendment struct {
	RaceID   string   `json:"raceId"`
	Revision int      `json:"revision"`
	Removed  []string `json:"removed,omitzero"`
}

// Amend counts a race again after its result has changed. It takes each revision once, and none after a later one.
func (r *Room) Amend(result match.Result) {
	r.Conclude(result) // a result can be changed before its room has heard of it
	if r.Race != nil && r.Race.Spec.ID == result.Spec.ID {
		r.Race.Revision = max(r.Race.Revision, result.Revision)
	}
	r.Series.amend(result, r.Settings.FirstTo)
}

// has reports whether a race of the room is in the series, and not in an earlier one.
func (s *Series) has(result match.Result) bool {
	listed := slices.ContainsFunc(s.History, func(past PastRace) bool { return past.RaceID == result.Spec.ID })
	return listed || !s.Since.IsZero() && !result.Spec.StartsAt.Before(s.Since) && result.EndedAt.Before(s.History[0].EndedAt)
}

func (s *Series) amend(result match.Result, firstTo int) {
	i := slices.IndexFunc(s.Amendments, func(a Amendment) bool { return a.RaceID == result.Spec.ID })
	if i < 0 {
		if result.Revision == 0 || !s.has(result) || len(s.Amendments) >= maxAmendments {
			return
		}
		i, s.Amendments = len(s.Amendments), append(s.Amendments, Amendment{RaceID: result.Spec.ID})
	}
	if result.Revision <= s.Amendments[i].Revision {
		return
	}
	counted := result.Without(s.Amendments[i].Removed)
	s.Amendments[i] = Amendment{RaceID: result.Spec.ID, Revision: result.Revision, Removed: result.RemovedIDs()}
	s.movePoints(counted, result)
	s.moveWin(counted, result, firstTo)
}

// movePoints leaves alone any racer whom a full table has forgotten.
func (s *Series) movePoints(from, to match.Result) {
	for i, score := range s.Scores {
		if before, raced := from.Standing(score.ID); raced && !before.Absent {
			after, _ := to.Standing(score.ID)
			s.Scores[i].Total = score.Sub(points.Earned(from, before)).Add(points.Earned(to, after))
		}
	}
	slices.SortStableFunc(s.Scores, func(a, b Score) int { return points.Compare(a.Total, b.Total) })
}

func (s *Series) moveWin(from, to match.Result, firstTo int) {
	loser, _ := from.Winner()
	winner, won := to.Winner()
	if loser.ID == winner.ID {
		return
	}
	for i := range s.History {
		if s.History[i].RaceID == to.Spec.ID {
			s.History[i].WinnerID = winner.ID
		}
	}
	for i := range s.Wins {
		if s.Wins[i].ID == loser.ID {
			s.Wins[i].Wins--
		}
	}
	s.Wins = slices.DeleteFunc(s.Wins, func(t Tally) bool { return t.Wins == 0 })
	if i := slices.IndexFunc(s.Scores, func(score Score) bool { return score.ID == winner.ID }); won && i >= 0 {
		s.addWin(match.Racer{ID: winner.ID, Name: s.Scores[i].Name}, firstTo)
	}
	slices.SortStableFunc(s.Wins, func(a, b Tally) int { return b.Wins - a.Wins })
	s.WinnerID = ""
	if firstTo > 0 && len(s.Wins) > 0 && s.Wins[0].Wins >= firstTo {
		s.WinnerID = s.Wins[0].ID
	}
}
