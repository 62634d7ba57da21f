package rating_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/impatience-race/impatience/internal/stats/rating"
	"github.com/impatience-race/impatience/match"
)

// The figures are those of the npm package openskill 5.0.1, with tau = 25/300.
func TestAgainstAnIndependentImplementation(t *testing.T) {
	type pairs = [][2]float64
	n := [2]float64{25, 25.0 / 3}
	for _, c := range []struct {
		before pairs
		places []int
		after  pairs
	}{
		{pairs{n, n}, []int{1, 2}, pairs{{27.635389493, 8.065901414}, {22.364610507, 8.065901414}}},
		{pairs{n, n}, []int{1, 1}, pairs{{25, 8.065901414}, {25, 8.065901414}}},
		{
			pairs{n, n, n, n},
			[]int{1, 2, 3, 4},
			pairs{{27.795252673, 8.263571791}, {26.552918151, 8.179617988}, {24.68941637, 8.08412788}, {20.962412806, 8.08412788}},
		},
		{
			pairs{n, n, n, n},
			[]int{1, 2, 2, 2},
			pairs{{27.795252673, 8.263571791}, {24.068249109, 8.179617988}, {24.068249109, 8.179617988}, {24.068249109, 8.179617988}},
		},
		{
			pairs{{30, 2}, {20, 6}, {25.5, 4}},
			[]int{3, 1, 2},
			pairs{{29.576489063, 1.998242691}, {22.811353986, 5.911808488}, {25.942049896, 3.948547567}},
		},
		{
			pairs{{32, 1.5}, {18, 8}, {27, 3}, {24, 5}, {29, 2.5}},
			[]int{2, 2, 1, 4, 4},
			pairs{{31.974486521, 1.501897571}, {19.196328098, 7.838073429}, {27.516019655, 2.998711606}, {23.495116713, 4.93718759}, {28.721642603, 2.496799412}},
		},
	} {
		var skills []match.Skill
		for _, s := range c.before {
			skills = append(skills, match.Skill{Mu: s[0], Sigma: s[1]})
		}
		race := rating.NewRace(skills, c.places)
		for i, summed := range skills {
			got := race.After(i)
			for j := range skills {
				summed = rating.Add(summed, race.Gain(i, j))
			}
			if math.Abs(summed.Mu-got.Mu) > 1e-9 {
				t.Errorf("places %v, racer %d: the gains lead to %v, and the race to %v", c.places, i, summed.Mu, got.Mu)
			}
			if want := c.after[i]; math.Abs(got.Mu-want[0]) > 1e-8 || math.Abs(got.Sigma-want[1]) > 1e-8 {
				t.Errorf("places %v, racer %d: got %v, want %v", c.places, i, got, want)
			}
		}
	}
}

// Player i's typical time is 2% longer than player i-1's, and any one race
// strays from it by about 30%, so neighbours are all but indistinguishable.
func TestRatingsRecoverTheOrderOfKnownStrengths(t *testing.T) {
	const players = 100
	random := rand.New(rand.NewPCG(7, 7))
	skills := slices.Repeat([]match.Skill{rating.Newcomer()}, players)
	entries := 0
	for _, stage := range []struct {
		racesEach int
		atLeast   float64
	}{{10, 0.85}, {50, 0.95}, {200, 0.98}} {
		for entries < stage.racesEach*players {
			field := random.Perm(players)[:2+random.IntN(7)]
			times := map[int]float64{}
			for _, p := range field {
				times[p] = math.Pow(1.02, float64(p)) * math.Exp(0.3*random.NormFloat64())
			}
			slices.SortFunc(field, func(a, b int) int { return cmp.Compare(times[a], times[b]) })
			before, places := make([]match.Skill, len(field)), make([]int, len(field))
			for i, p := range field {
				before[i], places[i] = skills[p], i+1
			}
			race := rating.NewRace(before, places)
			for i, p := range field {
				skills[p] = race.After(i)
			}
			entries += len(field)
		}
		got := spearman(skills)
		t.Logf("after %d races each, the rank correlation is %.3f", stage.racesEach, got)
		if got < stage.atLeast {
			t.Errorf("want at least %.2f", stage.atLeast)
		}
	}
}

// spearman correlates the order of skills by rating with their order in the slice.
func spearman(skills []match.Skill) float64 {
	n, squares := float64(len(skills)), 0.0
	for i, s := range skills {
		rank := 0
		for _, other := range skills {
			if other.Mu > s.Mu {
				rank++
			}
		}
		squares += math.Pow(float64(rank-i), 2)
	}
	return 1 - 6*squares/(n*(n*n-1))
}
