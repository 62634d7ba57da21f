package stats

import (
	"time"

	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/internal/stats/rating"
	"github.com/impatience-race/impatience/match"
)

const ratingPoints = 200

// Stats is a fold of a player's outcomes in one game.
type Stats struct {
	Played      int              `json:"played"`
	Wins        int              `json:"wins"`
	Fastest     leaderboard.Mark `json:"fastest,omitzero"` // ranked or not
	FewestMoves int              `json:"fewestMoves,omitzero"`
	BestScore   int              `json:"bestScore,omitzero"`
	Streak      Streak           `json:"streak,omitzero"`

	Skill         match.Skill      `json:"skill,omitzero"`
	RatedRaces    int              `json:"ratedRaces,omitzero"`
	Rating        leaderboard.Mark `json:"rating,omitzero"`
	RatingHistory []Point          `json:"ratingHistory,omitzero"`

	AllTime Period `json:"allTime,omitzero"`
	Latest  Period `json:"latest,omitzero"` // the last week they played in
}

// Streak is days in a row with a win.
type Streak struct {
	LastDay int `json:"lastDay"`
	Days    int `json:"days"`
	Best    int `json:"best"`
}

// Current returns the streak as it stands: it lives until a day has passed with no win.
func (s Streak) Current(now time.Time, zone *time.Location) int {
	if dayIn(now, zone) > s.LastDay+1 {
		return 0
	}
	return s.Days
}

func (s *Streak) add(day int) {
	switch {
	case day <= s.LastDay:
		return
	case day == s.LastDay+1:
		s.Days++
	default:
		s.Days = 1
	}
	s.LastDay, s.Best = day, max(s.Best, s.Days)
}

// Point is a rating at some time.
type Point struct {
	At    time.Time `json:"at"`
	Value int64     `json:"value"`
}

// Period is what a player has on the boards of one week, or of all time.
type Period struct {
	Week      string                                 `json:"week,omitzero"`
	Victories leaderboard.Mark                       `json:"victories,omitzero"`
	Fastest   map[solver.Difficulty]leaderboard.Mark `json:"fastest,omitzero"`
}

func (p *Period) add(o Outcome) {
	if o.Victory {
		p.Victories = o.mark(p.Victories.Value + 1)
	}
	if mark := o.timeMark(); o.Unranked == "" && mark.Beats(p.Fastest[o.Difficulty]) {
		if p.Fastest == nil {
			p.Fastest = map[solver.Difficulty]leaderboard.Mark{}
		}
		p.Fastest[o.Difficulty] = mark
	}
}

func (s *Stats) skill() match.Skill {
	if s == nil || s.RatedRaces == 0 {
		return rating.Newcomer()
	}
	return s.Skill
}

func (s *Stats) add(o Outcome) {
	run := o.Standing
	s.Played++
	s.BestScore = max(s.BestScore, run.Score)
	if run.State == match.Cleared {
		s.Wins++
		if mark := o.timeMark(); mark.Beats(s.Fastest) {
			s.Fastest = mark
		}
		if s.Wins == 1 || run.Moves < s.FewestMoves {
			s.FewestMoves = run.Moves
		}
		s.Streak.add(o.LocalDay)
	}
	if o.rated() {
		s.rate(o)
	}

	s.AllTime.add(o)
	week := leaderboard.WeekOf(o.FinishedAt)
	if week > s.Latest.Week {
		s.Latest = Period{Week: week}
	}
	if week == s.Latest.Week {
		s.Latest.add(o)
	}
}

// rate applies a race's change to the skill as it now is, which is not the one
// the change was worked out from if two of the player's races overlapped.
func (s *Stats) rate(o Outcome) {
	skill, change := s.skill(), o.Standing.Rating
	s.Skill = match.Skill{
		Mu:    skill.Mu + (change.After.Mu - change.Before.Mu),
		Sigma: skill.Sigma * (change.After.Sigma / change.Before.Sigma),
	}
	s.RatedRaces++
	s.Rating = o.mark(rating.Value(s.Skill))
	s.Rating.Provisional = rating.Provisional(s.RatedRaces)
	s.RatingHistory = append(s.RatingHistory, Point{At: o.EndedAt, Value: s.Rating.Value})
	s.RatingHistory = s.RatingHistory[max(len(s.RatingHistory)-ratingPoints, 0):]
}

// marks returns what the stats put on a game's standing boards.
func (s *Stats) marks(game string) marks {
	m := marks{}
	if s == nil {
		return m
	}
	if s.RatedRaces > 0 {
		m[leaderboard.Board{Game: game, Kind: leaderboard.Rating}] = s.Rating
	}
	for _, p := range []Period{s.AllTime, s.Latest} {
		if p.Victories.Value > 0 {
			m[leaderboard.Board{Game: game, Kind: leaderboard.Victories, Week: p.Week}] = p.Victories
		}
		for difficulty, mark := range p.Fastest {
			m[leaderboard.Board{Game: game, Kind: leaderboard.Fastest, Difficulty: difficulty, Week: p.Week}] = mark
		}
	}
	return m
}
