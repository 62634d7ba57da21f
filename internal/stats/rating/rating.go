// Package rating is the Bayesian rating of Weng and Lin (2011), under the
// Plackett-Luce model, which takes a whole finishing order at once.
package rating

import (
	"math"

	"github.com/impatience-race/impatience/match"
)

const (
	mu    = 25.0
	sigma = mu / 3
	beta  = sigma / 2 // how much one performance strays from a player's skill
	tau   = mu / 300  // how much skill may drift between races
	kappa = 0.0001    // keeps a variance positive

	pointsPerMu  = 40
	settledAfter = 10 // rated races
)

// Newcomer returns the skill of someone who has not raced.
func Newcomer() match.Skill { return match.Skill{Mu: mu, Sigma: sigma} }

// Value returns a skill as players see it, with a newcomer at 1500. It leaves
// out the deviation, whose shrinking would otherwise raise a loser's rating.
func Value(s match.Skill) int64 { return int64(math.Round(1500 + pointsPerMu*(s.Mu-mu))) }

// Provisional reports whether a rating from that many races has yet to settle.
func Provisional(races int) bool { return races < settledAfter }

// Add returns a skill whose value is higher by so many points.
func Add(s match.Skill, points float64) match.Skill {
	s.Mu += points / pointsPerMu
	return s
}

// Race is a finishing order, as the model sees it.
type Race struct {
	skills []match.Skill
	places []int
	spread float64
	// field[q] is the strength of all who were still in it when q's place was
	// decided, and sharing[q] how many took that place.
	strength, field, sharing []float64
}

// NewRace returns the race in which skills[i] took places[i]. Lower places are better,
// and equal ones are ties.
func NewRace(skills []match.Skill, places []int) Race {
	n := len(skills)
	r := Race{skills: skills, places: places, strength: make([]float64, n), field: make([]float64, n), sharing: make([]float64, n)}
	for i := range skills {
		r.spread += r.variance(i) + beta*beta
	}
	r.spread = math.Sqrt(r.spread)
	for i, s := range skills {
		r.strength[i] = math.Exp(s.Mu / r.spread)
	}
	for q := range skills {
		for i := range skills {
			if places[i] >= places[q] {
				r.field[q] += r.strength[i]
			}
			if places[i] == places[q] {
				r.sharing[q]++
			}
		}
	}
	return r
}

func (r Race) variance(i int) float64 { return r.skills[i].Sigma*r.skills[i].Sigma + tau*tau }

// chance returns how likely racer i was to take the place that q took.
func (r Race) chance(i, q int) float64 {
	if r.places[i] < r.places[q] {
		return 0
	}
	return r.strength[i] / r.field[q]
}

// After returns racer i's skill after the race.
func (r Race) After(i int) match.Skill {
	surprise, information := 1/r.sharing[i], 0.0
	for q := range r.skills {
		chance := r.chance(i, q)
		surprise -= chance / r.sharing[q]
		information += chance * (1 - chance) / r.sharing[q]
	}
	variance := r.variance(i)
	deviation := math.Sqrt(variance)
	shrink := deviation / r.spread * variance / (r.spread * r.spread) * information
	return match.Skill{
		Mu:    r.skills[i].Mu + variance/r.spread*surprise,
		Sigma: deviation * math.Sqrt(max(1-shrink, kappa)),
	}
}

// Gain returns the points that racer i gained from racer j, which are negative for a
// loss. A racer's gains add up to the change in their rating.
func (r Race) Gain(i, j int) float64 {
	return pointsPerMu * r.variance(i) / r.spread * (r.chance(j, i)/r.sharing[i] - r.chance(i, j)/r.sharing[j])
}
