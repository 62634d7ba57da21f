package stats

import (
	"context"
	"slices"

	"github.com/impatience-race/impatience/internal/stats/rating"
	"github.com/impatience-race/impatience/match"
)

const (
	// threeQuarters is how many cards are left once a quarter of the deck is removed.
	threeQuarters = 39
	// MaxGap is the lead in rating beyond which a win moves neither rating. It is what stops
	// a supply of new guests from raising one by a little more every day.
	MaxGap = 600
)

// Rate adds to the result of a rated race its rating changes, and why any did not count.
func (s *Service) Rate(ctx context.Context, result *match.Result) error {
	if !result.Spec.Rated {
		return nil
	}
	careers, err := s.careers.GetMany(ctx, result.Spec.PlayerIDs())
	if err != nil {
		return err
	}
	rate(result, careers)
	return nil
}

// rate is Rate, given the racers' careers. It uses up their Takings.
func rate(result *match.Result, careers map[string]Career) {
	result.Limited = true
	for _, s := range people(result) {
		c := careers[s.ID]
		stats := c.Games[result.Spec.Game()]
		s.Rating = match.Rating{Before: stats.skill(), Races: 1}
		if stats != nil {
			s.Rating.Races += stats.RatedRaces
		}
		s.Limits.Novice = !c.hasCleared()
	}
	rerate(result)
	for _, s := range people(result) {
		c := careers[s.ID]
		c.Today.limit(*result, s)
	}
	// An earlier release that settles this result knows nothing of Unrated, and would give a victory.
	result.Spec.Rated = len(people(result)) > 0
}

// rerate works out who counts, and their rating changes, from the skills that a result
// holds. So it can be repeated once some standings are removed.
func rerate(result *match.Result) {
	leaveOut(result)
	f := newField(*result)
	for _, s := range people(result) {
		if s.Rating.Races == 0 {
			continue
		}
		gained := 0.0
		for _, gain := range f.gains(s.ID) {
			gained += max(gain.Points, 0)
		}
		s.Rating.After = rating.Add(f.after(s.ID), -min(s.Limits.Withheld, gained))
	}
}

// people returns the standings that a race could rate.
func people(result *match.Result) []*match.Standing {
	var found []*match.Standing
	for i, s := range result.Standings {
		if s.Bot == "" && !s.Absent && !s.Removed && s.Unrated == "" {
			found = append(found, &result.Standings[i])
		}
	}
	return found
}

// leaveOut marks the people for whom a race does not count.
func leaveOut(result *match.Result) {
	cleared := slices.ContainsFunc(people(result), func(s *match.Standing) bool { return s.State == match.Cleared && !s.TooFast() })
	for _, s := range people(result) {
		switch {
		case !cleared:
			unrate(s, match.UnratedNoClear)
		case s.Limits.Novice && s.BestLeft > threeQuarters:
			unrate(s, match.UnratedNewGuest)
		}
	}
	if left := people(result); len(left) == 1 {
		unrate(left[0], match.UnratedNoRival)
	}
}

func unrate(s *match.Standing, why match.Unrated) {
	s.Unrated, s.Rating, s.Limits = why, match.Rating{}, match.Limits{}
}

// hasCleared reports whether the player has cleared a deal of any game.
func (c *Career) hasCleared() bool {
	for _, stats := range c.Games {
		if stats.Wins > 0 {
			return true
		}
	}
	return false
}

// field is the people whom a race rates against each other.
type field struct {
	standings []match.Standing
	race      rating.Race
	limited   bool
}

func newField(result match.Result) field {
	var (
		f      field
		skills []match.Skill
		places []int
	)
	placeOf := result.RatedPlaces()
	for _, s := range result.Standings {
		if place, placed := placeOf[s.ID]; placed {
			f.standings, skills, places = append(f.standings, s), append(skills, s.Rating.Before), append(places, place)
		}
	}
	f.race, f.limited = rating.NewRace(skills, places), result.Limited
	return f
}

func (f field) index(playerID string) int {
	return slices.IndexFunc(f.standings, func(s match.Standing) bool { return s.ID == playerID })
}

// gain is [rating.Race.Gain], but nothing for either side if the winner was over MaxGap ahead.
func (f field) gain(i, j int) float64 {
	gain := f.race.Gain(i, j)
	lead := rating.Value(f.standings[i].Rating.Before) - rating.Value(f.standings[j].Rating.Before)
	if f.limited && (gain > 0 && lead > MaxGap || gain < 0 && lead < -MaxGap) {
		return 0
	}
	return gain
}

// after returns the skill of a player in the field, before their daily limits.
func (f field) after(playerID string) match.Skill {
	i := f.index(playerID)
	skill := f.race.After(i)
	for j := range f.standings {
		skill = rating.Add(skill, f.gain(i, j)-f.race.Gain(i, j))
	}
	return skill
}

// gains returns what a player gained from each opponent, or nil if they are not in the field.
func (f field) gains(playerID string) []Gain {
	i := f.index(playerID)
	if i < 0 {
		return nil
	}
	var gains []Gain
	for j, s := range f.standings {
		if j != i {
			gains = append(gains, Gain{From: shortID(s.ID), Novice: s.Limits.Novice, Points: f.gain(i, j)})
		}
	}
	return gains
}

// gainsOf returns the gains that a race counts against a player's daily limits. They are
// as raced, so that removing or restoring a result moves no other race's points.
func gainsOf(result match.Result, playerID string) []Gain {
	if !result.Limited {
		return nil
	}
	return newField(result.Without(nil)).gains(playerID)
}
