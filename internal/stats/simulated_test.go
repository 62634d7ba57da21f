package stats

import (
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/stats/rating"
	"github.com/impatience-race/impatience/match"
)

// docs/contributors/simulations.md gives the figures that these tests log.

var (
	farmed   = flag.Int("farmed", 20, "how many races a farmer plays in a day")
	evenings = flag.Int("evenings", 20, "how many evenings of honest play to simulate")
)

// site is careers in memory, under the real rules for rating and counting a result.
type site struct {
	careers map[string]Career
	now     time.Time
	guests  int
}

func newSite() *site {
	return &site{careers: map[string]Career{}, now: time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)}
}

func clears(id string, seconds float64) match.Standing {
	return match.Standing{Racer: match.Racer{ID: id}, State: match.Cleared, Plays: 26, Time: time.Duration(seconds * float64(time.Second))}
}

func resigns(id string, pairs int) match.Standing {
	return match.Standing{Racer: match.Racer{ID: id}, State: match.Resigned, Plays: pairs, BestLeft: 52 - 2*pairs}
}

// result returns the unrated result of those runs, best first.
func (s *site) result(runs ...match.Standing) match.Result {
	s.now = s.now.Add(time.Minute)
	for i := range runs {
		runs[i].Place = i + 1
	}
	return match.Result{Spec: match.Spec{Rules: "exit/1", Rated: len(runs) > 1, StartsAt: s.now}, EndedAt: s.now, Standings: runs}
}

func (s *site) rate(runs ...match.Standing) match.Result {
	result, copies := s.result(runs...), map[string]Career{}
	for _, run := range runs {
		c := s.careers[run.ID]
		c.Today.From = maps.Clone(c.Today.From)
		copies[run.ID] = c
	}
	if result.Spec.Rated {
		rate(&result, copies)
	}
	return result
}

func (s *site) record(result match.Result) {
	for _, standing := range result.Standings {
		c := s.careers[standing.ID]
		c.add(newOutcome(result, standing, time.UTC))
		s.careers[standing.ID] = c
	}
}

func (s *site) race(runs ...match.Standing) { s.record(s.rate(runs...)) }

func (s *site) guest() string {
	s.guests++
	return fmt.Sprint(s.guests)
}

// veteran returns a new guest who has cleared one deal.
func (s *site) veteran() string {
	id := s.guest()
	s.race(clears(id, 1))
	return id
}

func (s *site) stats(id string) *Stats { return s.careers[id].Games["exit"] }

func (s *site) gain(id string) int64 { return rating.Value(s.stats(id).skill()) - 1500 }

const farmer = "farmer"

// scheme plays the ith of a day's races. The puppets are ten guests who have each cleared a deal.
type scheme func(s *site, puppets []string, i int)

// farm plays a scheme all day for so many days, and returns what the farmer has gained.
func farm(play scheme, days int) (points, victories int64) {
	s := newSite()
	var puppets []string
	for range 10 {
		puppets = append(puppets, s.veteran())
	}
	for range days {
		morning := s.now
		for i := range *farmed {
			play(s, puppets, i)
		}
		s.now = morning.AddDate(0, 0, 1)
	}
	return s.gain(farmer), s.stats(farmer).AllTime.Victories.Value
}

func TestFarmingGainsNothingOrABoundedAmount(t *testing.T) {
	win := clears(farmer, 11)
	for _, c := range []struct {
		name      string
		opponents int64 // how many can give anything
		play      scheme
	}{
		{"one pair, and both resign", 0, func(s *site, p []string, _ int) { s.race(resigns(farmer, 1), resigns(p[0], 0)) }},
		{"an instant clear", 0, func(s *site, p []string, _ int) { s.race(clears(farmer, 1), resigns(p[0], 7)) }},
		{"a puppet's instant clear, to be rated last", 0, func(s *site, p []string, _ int) { s.race(clears(p[0], 1), resigns(farmer, 7)) }},
		{"a new guest who resigns at once", 0, func(s *site, _ []string, _ int) { s.race(win, resigns(s.guest(), 0)) }},
		{"a puppet who stays away", 0, func(s *site, p []string, _ int) {
			s.race(win, match.Standing{Racer: match.Racer{ID: p[0]}, BestLeft: 52, Absent: true})
		}},
		{"a bot", 0, func(s *site, _ []string, _ int) {
			s.race(win, match.Standing{Racer: match.Racer{ID: "bot", Bot: "easy"}, BestLeft: 2})
		}},
		{"one puppet", 1, func(s *site, p []string, _ int) { s.race(win, resigns(p[0], 0)) }},
		{"one puppet, who wins one in four", 1, func(s *site, p []string, i int) {
			if i%4 == 0 {
				s.race(clears(p[0], 11), resigns(farmer, 7))
			} else {
				s.race(win, resigns(p[0], 0))
			}
		}},
		{"one puppet, fed by the nine others", 1, func(s *site, p []string, i int) {
			s.race(clears(p[0], 11), resigns(p[1+i%9], 0))
			s.race(win, resigns(p[0], 0))
		}},
		{"one puppet, in five rooms that end at once", 1, func(s *site, p []string, _ int) {
			var results []match.Result
			for range 5 {
				results = append(results, s.rate(win, resigns(p[0], 0)))
			}
			for _, result := range results {
				s.record(result)
			}
		}},
		{"a new guest each race, who removes a quarter", 1, func(s *site, _ []string, _ int) { s.race(win, resigns(s.guest(), 7)) }},
		{"three such guests each race", 1, func(s *site, _ []string, _ int) {
			s.race(win, resigns(s.guest(), 9), resigns(s.guest(), 8), resigns(s.guest(), 7))
		}},
		{"ten puppets in turn", 10, func(s *site, p []string, i int) { s.race(win, resigns(p[i%10], 0)) }},
		{"ten puppets, each fed by those below", 1, func(s *site, p []string, i int) {
			s.race(clears(p[i%9], 11), resigns(p[i%9+1], 0))
			s.race(win, resigns(p[0], 0))
		}},
		{"a new puppet each race", int64(*farmed), func(s *site, _ []string, _ int) { s.race(win, resigns(s.veteran(), 0)) }},
	} {
		points, victories := farm(c.play, 1)
		weekPoints, weekVictories := farm(c.play, 7)
		t.Logf("| %-45s | %+d, %d | %+d, %d |", c.name, points, victories, weekPoints, weekVictories)
		if weekPoints > MaxGap+MaxDailyPoints {
			t.Errorf("%s goes on gaining", c.name)
		}
		if max(7*points, weekPoints) > 7*c.opponents*MaxDailyPoints || max(7*victories, weekVictories) > 7*c.opponents*MaxDailyVictories {
			t.Errorf("%s gains more than %d opponents can give", c.name, c.opponents)
		}
	}
}

// evening has newcomers race each other, and returns their ratings with the rules and with none.
// Each is slower than the last by a step, a time strays by about 30%, and a race lasts 5 minutes.
func evening(random *rand.Rand, people, races int, step float64) (limited, unlimited []float64) {
	s, plain := newSite(), slices.Repeat([]match.Skill{rating.Newcomer()}, people)
	for range races {
		field, times := random.Perm(people)[:2+random.IntN(people-1)], make([]float64, people)
		for _, p := range field {
			times[p] = 120 * math.Pow(step, float64(p)) * math.Exp(0.3*random.NormFloat64())
		}
		slices.SortFunc(field, func(a, b int) int { return int(1000 * (times[a] - times[b])) })
		runs, skills, places := make([]match.Standing, len(field)), make([]match.Skill, len(field)), make([]int, len(field))
		for i, p := range field {
			runs[i], skills[i], places[i] = clears(fmt.Sprint(p), times[p]), plain[p], i
			if closes := min(300, times[field[0]]+60); times[p] > closes {
				runs[i] = resigns(fmt.Sprint(p), int(26*closes/times[p]))
			}
		}
		s.race(runs...)
		race := rating.NewRace(skills, places)
		for i, p := range field {
			plain[p] = race.After(i)
		}
	}
	for p := range people {
		limited, unlimited = append(limited, s.stats(fmt.Sprint(p)).skill().Mu), append(unlimited, plain[p].Mu)
	}
	return limited, unlimited
}

// inOrder returns the share of pairs in which the earlier has the higher rating.
func inOrder(ratings []float64) float64 {
	right, pairs := 0.0, 0.0
	for i, better := range ratings {
		for _, worse := range ratings[i+1:] {
			pairs++
			if better > worse {
				right++
			}
		}
	}
	return right / pairs
}

func TestHonestPlayIsStillPutInOrder(t *testing.T) {
	for _, c := range []struct {
		people, races int
		step, atLeast float64
	}{{2, 10, 1.25, 80}, {2, 30, 1.1, 70}, {2, 30, 1.25, 90}, {2, 30, 2, 100}, {4, 10, 1.25, 80}, {4, 30, 1.1, 75}, {4, 30, 1.25, 90}} {
		random := rand.New(rand.NewPCG(1, 1))
		var with, without float64
		for range *evenings {
			limited, unlimited := evening(random, c.people, c.races, c.step)
			with, without = with+inOrder(limited), without+inOrder(unlimited)
		}
		with, without = 100*with/float64(*evenings), 100*without/float64(*evenings)
		t.Logf("| %d | %d | %.0f%% | %.1f%% | %.1f%% |", c.people, c.races, 100*(c.step-1), with, without)
		if with < c.atLeast || with < without-5 {
			t.Errorf("want %.0f%% of pairs in order, and nearly as many as with no rules", c.atLeast)
		}
	}
}
