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

	settledAfter = 10 // rated races
)

// Newcomer returns the skill of someone who has not raced.
func Newcomer() match.Skill { return match.Skill{Mu: mu, Sigma: sigma} }

// Value returns a skill as players see it, with a newcomer at 1500. It leaves
// out the deviation, whose shrinking would otherwise raise a loser's rating.
func Value(s match.Skill) int64 { return int64(math.Round(1500 + 40*(s.Mu-mu))) }

// Provisional reports whether a rating from that many races has yet to settle.
func Provisional(races int) bool { return races < settledAfter }

// Update returns the skills after a race in which skills[i] took places[i].
// Lower places are better, and equal ones are ties.
func Update(skills []match.Skill, places []int) []match.Skill {
	variances := make([]float64, len(skills))
	spread := 0.0
	for i, s := range skills {
		variances[i] = s.Sigma*s.Sigma + tau*tau
		spread += variances[i] + beta*beta
	}
	spread = math.Sqrt(spread)

	// field[q] is the strength of all who were still in it when q's place was
	// decided, and sharing[q] how many took that place.
	strength := func(i int) float64 { return math.Exp(skills[i].Mu / spread) }
	field, sharing := make([]float64, len(skills)), make([]float64, len(skills))
	for q := range skills {
		for i := range skills {
			if places[i] >= places[q] {
				field[q] += strength(i)
			}
			if places[i] == places[q] {
				sharing[q]++
			}
		}
	}

	after := make([]match.Skill, len(skills))
	for i, s := range skills {
		surprise, information := 1/sharing[i], 0.0
		for q := range skills {
			if places[q] <= places[i] {
				chance := strength(i) / field[q]
				surprise -= chance / sharing[q]
				information += chance * (1 - chance) / sharing[q]
			}
		}
		deviation := math.Sqrt(variances[i])
		shrink := deviation / spread * variances[i] / (spread * spread) * information
		after[i] = match.Skill{
			Mu:    s.Mu + variances[i]/spread*surprise,
			Sigma: deviation * math.Sqrt(max(1-shrink, kappa)),
		}
	}
	return after
}
