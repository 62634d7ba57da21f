package wire

import (
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/stats/rating"
	"github.com/impatience-race/impatience/match"
)

// Result is how a race came out.
type Result struct {
	RaceID       string             `json:"raceId"`
	Game         string             `json:"game"`
	Rules        string             `json:"rules"`
	Mode         match.Mode         `json:"mode"`
	Day          *string            `json:"day"`
	DealCode     *string            `json:"dealCode"`
	Difficulty   *solver.Difficulty `json:"difficulty"`
	DealWinnable *bool              `json:"dealWinnable"`
	Rated        bool               `json:"rated"`
	Ghost        *Ghost             `json:"ghost"`
	Standings    []Standing         `json:"standings"`
}

// Standing is one racer and their outcome.
type Standing struct {
	Racer
	outcome
	Absent bool `json:"absent"`
}

type outcome struct {
	Place     int           `json:"place"`
	State     match.State   `json:"state"`
	BestLeft  int           `json:"bestLeft"`
	TimeMs    *int64        `json:"timeMs"`
	Moves     int           `json:"moves"`
	Score     int           `json:"score"`
	Unranked  *unranked     `json:"unranked"`
	Rating    *ratingChange `json:"rating"`
	Uncounted *uncounted    `json:"uncounted"`
}

type unranked struct {
	Code    match.Unranked `json:"code"`
	Message string         `json:"message"`
}

var unrankedMessages = map[match.Unranked]string{
	match.UnrankedBot:        "Bots are not ranked.",
	match.UnrankedRemoved:    "This result was removed by a moderator.",
	match.UnrankedAbsent:     "This racer was not there for the deal, so the race does not count for them or against them.",
	match.UnrankedLateStart:  "A time with a later start includes the wait, and is not ranked.",
	match.UnrankedPractice:   "Practice is not ranked.",
	match.UnrankedNamedDeal:  "This deal could have been seen before; only a fresh deal picked by the server is ranked.",
	match.UnrankedCup:        "An attempt in a cup or a duel counts there, and not for the leaderboards.",
	match.UnrankedNotCleared: "Only a cleared deal sets a time.",
	match.UnrankedAided:      "A time set with a hint or a rescue is not ranked.",
	match.UnrankedClockStep:  "The server's clock was set during this run, so its time is not ranked.",
	match.UnrankedTooFast:    "A clear quicker than 0.4 s a play is not ranked, and in a race that counts is rated last.",
}

func newUnranked(why match.Unranked) *unranked {
	if why == "" {
		return nil
	}
	return &unranked{why, unrankedMessages[why]}
}

type ratingChange struct {
	Value       int64 `json:"value"`
	Change      int64 `json:"change"`
	Provisional bool  `json:"provisional"`
}

// Ghost is the run that a ghost race is against.
type Ghost struct {
	RaceID string `json:"raceId"`
	Racer
	State    match.State `json:"state"`
	BestLeft int         `json:"bestLeft"`
	TimeMs   *int64      `json:"timeMs"`
}

func newGhost(f match.Format) *Ghost {
	if f.Mode != match.ModeGhost {
		return nil
	}
	g := f.Ghost
	return &Ghost{g.RaceID, newRacer(g.Racer), g.State, g.BestLeft, clearTime(g.State, g.Time)}
}

// DayOf returns the date of a daily attempt, and nil for any other race.
func DayOf(f match.Format) *string {
	if f.Mode != match.ModeDaily {
		return nil
	}
	return &f.Day
}

func newResult(r match.Result) Result {
	return Result{
		RaceID:       r.Spec.ID,
		Game:         r.Spec.Game(),
		Rules:        r.Spec.Rules,
		Mode:         r.Spec.Mode,
		Day:          DayOf(r.Spec.Format),
		DealCode:     &r.Spec.DealCode,
		Difficulty:   OrNull(r.Spec.Difficulty),
		DealWinnable: Winnable(r.Spec.Difficulty, r.Spec.Lost),
		Rated:        r.RatedPlaces() != nil,
		Ghost:        newGhost(r.Spec.Format),
		Standings:    Each(r.Standings, func(s match.Standing) Standing { return NewStanding(r.Spec, s) }),
	}
}

// NewStanding returns a standing in the race of that spec.
func NewStanding(spec match.Spec, s match.Standing) Standing {
	return Standing{newRacer(s.Racer), newOutcome(s, spec.Unranked(s)), s.Absent}
}

func newOutcome(s match.Standing, why match.Unranked) outcome {
	o := outcome{
		Place:     s.Place,
		State:     s.State,
		BestLeft:  s.BestLeft,
		TimeMs:    clearTime(s.State, s.Time),
		Moves:     s.Moves,
		Score:     s.Score,
		Unranked:  newUnranked(why),
		Uncounted: newUncounted(s),
	}
	if r := s.Rating; r.Races > 0 && !s.Removed {
		after := rating.Value(r.After)
		o.Rating = &ratingChange{after, after - rating.Value(r.Before), rating.Provisional(r.Races)}
	}
	return o
}

// ResultMessage is the message that ends a race.
func ResultMessage(r match.Result) []byte {
	return Encode(struct {
		Type string `json:"type"`
		Result
	}{"result", newResult(r)})
}
