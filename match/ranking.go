package match

import "time"

// MinPlayTime is the least time a play that a person could keep up for a whole deal.
const MinPlayTime = 400 * time.Millisecond

// Unranked is why a run's time does not count for the leaderboards.
type Unranked string

// The reasons, in the order they are looked for.
const (
	UnrankedBot        Unranked = "bot"
	UnrankedRemoved    Unranked = "removed"
	UnrankedAbsent     Unranked = "absent"
	UnrankedPractice   Unranked = "practice"
	UnrankedNamedDeal  Unranked = "named_deal"
	UnrankedCup        Unranked = "cup"
	UnrankedNotCleared Unranked = "not_cleared"
	UnrankedAided      Unranked = "aided"
	UnrankedTooFast    Unranked = "too_fast"
	UnrankedLateStart  Unranked = "late_start"
	UnrankedClockStep  Unranked = "clock_step"
)

// Unranked returns why a standing in this race does not count, or "" if it does.
func (s Spec) Unranked(run Standing) Unranked {
	switch {
	case run.Bot != "":
		return UnrankedBot
	case run.Removed:
		return UnrankedRemoved
	case run.Absent:
		return UnrankedAbsent
	case s.Mode == ModePractice:
		return UnrankedPractice
	case s.NamedDeal:
		return UnrankedNamedDeal
	case s.Mode == ModeCup:
		return UnrankedCup
	default:
		return run.Unranked()
	}
}

// Unranked returns what is wrong with the run itself, on whatever deal, or "".
func (s Standing) Unranked() Unranked {
	switch {
	case s.State != Cleared:
		return UnrankedNotCleared
	case s.Aids > 0:
		return UnrankedAided
	case s.TooFast():
		return UnrankedTooFast
	case s.StartDelay > 0:
		return UnrankedLateStart
	case s.ClockStepped:
		return UnrankedClockStep
	default:
		return ""
	}
}

// TooFast reports a clear quicker than a person could make it. It judges the whole
// time, since moves kept through a dropout arrive together.
func (s Standing) TooFast() bool {
	return s.State == Cleared && s.Time-s.StartDelay < time.Duration(s.Plays)*MinPlayTime
}

// Unrated is why a person who was in a rated race is left out of its rating.
type Unrated string

// The reasons, in the order they are looked for.
const (
	UnratedNoClear  Unrated = "no_clear"  // no person cleared the deal in a possible time
	UnratedNewGuest Unrated = "new_guest" // they have never cleared a deal, and hardly began this one
	UnratedNoRival  Unrated = "no_rival"  // nobody is left to compare them with
)

// RatedPlaces returns each person's place for rating, lowest best, or nil if the
// race is not rated. Bots, the absent and the [Unrated] do not count, so a race that
// one person turned up to is not rated. A clear that was too fast comes last.
func (r Result) RatedPlaces() map[string]int {
	if !r.Spec.Rated {
		return nil
	}
	places := map[string]int{}
	for _, s := range r.Standings {
		switch {
		case s.Bot != "" || s.Absent || s.Unrated != "":
		case s.Removed && r.Original != nil: // an earlier release's removal left the race rated as it was
		case s.TooFast():
			places[s.ID] = len(r.Standings) + 1
		default:
			places[s.ID] = s.Place
		}
	}
	if len(places) < 2 {
		return nil
	}
	return places
}

// Skill is what is known of a player's strength: an estimate and its deviation.
type Skill struct {
	Mu    float64 `json:"mu"`
	Sigma float64 `json:"sigma"`
}

// Rating is what a rated race did to a racer's skill.
type Rating struct {
	Before Skill `json:"before"`
	After  Skill `json:"after"`
	Races  int   `json:"races"` // rated races, this one included
}

// Limits is how a racer stands with the daily limits on what one opponent can give.
type Limits struct {
	// Novice marks a racer who had never cleared a deal. All novices share one limit.
	Novice    bool    `json:"novice,omitzero"`
	Withheld  float64 `json:"withheld,omitzero"`  // rating points that [Rating.After] lacks
	NoVictory bool    `json:"noVictory,omitzero"` // they came first, and got no victory for it
}
