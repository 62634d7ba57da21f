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

// rate returns the skills after a race, by the Plackett-Luce update.
func rate(before []skill, runs []*run) []skill {
	c := 0.0
	for _, s := range before {
		c += s.variance + tau*tau + beta*beta
	}
	c = math.Sqrt(c)
	after := make([]skill, len(before))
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
			}
		}
		v := s.variance + tau*tau
		after[i] = skill{s.mu + v/c*omega, v * max(1-math.Pow(v, 1.5)/(c*c*c)*delta, 0.0001)}
	}
	return after
}
