package faults

import (
	"cmp"
	"math"
)

func (r *run) ratedPlace() int {
	if r.tooFast() {
		return math.MaxInt
	}
	return r.Place
}

// skill is a Weng-Lin rating.
type skill struct{ mu, variance float64 }

const beta, tau = 25.0 / 6, 25.0 / 300

var newcomer = skill{25, 25.0 / 3 * 25.0 / 3}

func (s skill) value() int64 { return int64(math.Round(1500 + 40*(s.mu-25))) }

// rate returns the skills after a race, by the Plackett-Luce update, and the points that each racer
// gained from each other. When a place is decided, all who are left pay its taker by their chance of it.
func rate(before []skill, runs []*run) (after []skill, gains [][]float64) {
	c := 0.0
	for _, s := range before {
		c += s.variance + tau*tau + beta*beta
	}
	c = math.Sqrt(c)
	after, gains = make([]skill, len(before)), make([][]float64, len(before))
	for i := range gains {
		gains[i] = make([]float64, len(before))
	}
	for i, s := range before {
		var omega, delta float64
		for q, rival := range runs {
			if rival.ratedPlace() > runs[i].ratedPlace() {
				continue
			}
			var remaining, tied float64
			for j, other := range runs {
				switch cmp.Compare(other.ratedPlace(), rival.ratedPlace()) {
				case 0:
					tied++
					fallthrough
				case 1:
					remaining += math.Exp(before[j].mu / c)
				}
			}
			p := math.Exp(s.mu/c) / remaining
			omega, delta = omega-p/tied, delta+p*(1-p)/tied
			if q == i {
				omega += 1 / tied
				continue
			}
			gains[i][q] -= 40 * (s.variance + tau*tau) / c * p / tied
			gains[q][i] += 40 * (before[q].variance + tau*tau) / c * p / tied
		}
		v := s.variance + tau*tau
		after[i] = skill{s.mu + v/c*omega, v * max(1-math.Pow(v, 1.5)/(c*c*c)*delta, 0.0001)}
	}
	return after, gains
}
