package stats

import (
	"time"

	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/match"
)

// Outcome is one race as it went for one player: a line of their history.
type Outcome struct {
	RaceID     string            `json:"raceId"`
	Game       string            `json:"game"`
	Format     match.Format      `json:"format"`
	DealCode   string            `json:"dealCode"`
	Difficulty solver.Difficulty `json:"difficulty,omitzero"`
	Racers     int               `json:"racers"`
	EndedAt    time.Time         `json:"endedAt"`
	FinishedAt time.Time         `json:"finishedAt"` // the run's last move
	LocalDay   int               `json:"localDay"`   // of FinishedAt, from dayIn
	Standing   match.Standing    `json:"standing"`
	Unranked   match.Unranked    `json:"unranked,omitzero"`
	Victory    bool              `json:"victory,omitzero"`
	Revision   int               `json:"revision,omitzero"` // of the result, if this line has been amended
	Gains      []Gain            `json:"gains,omitzero"`    // before the daily limits
}

func newOutcome(result match.Result, s match.Standing, zone *time.Location) Outcome {
	finishedAt := result.Spec.StartsAt.Add(s.Time)
	return Outcome{
		RaceID:     result.Spec.ID,
		Game:       result.Spec.Game(),
		Format:     result.Spec.Format,
		DealCode:   result.Spec.DealCode,
		Difficulty: result.Spec.Difficulty,
		Racers:     racerCount(result),
		EndedAt:    result.EndedAt,
		FinishedAt: finishedAt,
		LocalDay:   dayIn(finishedAt, zone),
		Standing:   s,
		Unranked:   result.Spec.Unranked(s),
		Victory:    victor(result.RatedPlaces(), s.ID) && !s.Limits.NoVictory,
		Gains:      gainsOf(result, s.ID),
	}
}

// wasDealt reports whether a racer was there, and the race lasted until their start.
func wasDealt(result match.Result, s match.Standing) bool {
	return !s.Absent && (s.StartDelay == 0 || result.Spec.StartOf(s.ID).Before(result.EndedAt))
}

// racerCount leaves out the absent.
func racerCount(result match.Result) int {
	count := 0
	for _, s := range result.Standings {
		if !s.Absent {
			count++
		}
	}
	return count
}

// victor reports whether the player alone has the best of the places.
func victor(places map[string]int, playerID string) bool {
	own, placed := places[playerID]
	for id, place := range places {
		if id != playerID && place <= own {
			return false
		}
	}
	return placed
}

// dayIn numbers the calendar day that t falls on in a time zone.
func dayIn(t time.Time, zone *time.Location) int {
	_, offset := t.In(zone).Zone()
	return int((t.Unix() + int64(offset)) / (24 * 60 * 60))
}

func (o Outcome) rated() bool { return o.Standing.Rating.Races > 0 }

func (o Outcome) mark(value int64) leaderboard.Mark {
	return leaderboard.Mark{Value: value, RaceID: o.RaceID, At: o.FinishedAt, Place: o.Standing.Place}
}

func (o Outcome) timeMark() leaderboard.Mark { return o.mark(o.Standing.Time.Milliseconds()) }

// marks is one player's values on boards.
type marks map[leaderboard.Board]leaderboard.Mark

// dealMarks returns what the outcome puts on the boards that are about its deal.
func (o Outcome) dealMarks() marks {
	if o.Standing.Removed {
		return nil
	}
	m, sound := marks{}, o.Standing.Unranked() == ""
	mark := o.timeMark()
	if sound && o.Format.Mode == match.ModeDaily {
		m[leaderboard.Board{Game: o.Game, Kind: leaderboard.Daily, Subject: o.Format.Day}] = mark
	}
	mark.Unranked = o.Unranked != ""
	if sound {
		m[leaderboard.Board{Game: o.Game, Kind: leaderboard.Deal, Subject: o.DealCode}] = mark
	}
	if o.Format.Mode == match.ModeGhost && !o.Standing.TooFast() {
		mark.State, mark.BestLeft, mark.Aided = o.Standing.State, o.Standing.BestLeft, o.Standing.Aids > 0
		if mark.State != match.Cleared {
			const slowerThanAny = 1 << 40
			mark.Value = slowerThanAny + int64(mark.BestLeft)
		}
		m[leaderboard.OfChallenge(o.Game, o.Format.Ghost.RaceID, o.Format.Ghost.ID)] = mark
	}
	return m
}
