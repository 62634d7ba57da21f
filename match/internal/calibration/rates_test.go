package calibration

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/fairplay/evidence"
)

var (
	seed       = flag.Uint64("seed", 2, "picks the deals and the dice. The thresholds were chosen on seed 1")
	deals      = flag.Int("deals", 16, "deals that each kind of player runs")
	careers    = flag.Int("careers", 20, "careers of each kind, each drawn at random from those runs")
	games      = flag.String("games", "fourteen,exit", "the games of the deals")
	difficulty = flag.String("difficulty", "medium", "their difficulty")
)

const careerLength = 100 // ranked runs

// flaggedAt returns the ranked run at which a career drawn from a pool is first flagged, or 0 for none.
// It comes after the earlier runs, which are newest first.
func flaggedAt(random *rand.Rand, earlier []evidence.Run, pool []judged) int {
	runs := slices.Clone(earlier)
	for ranked := 0; ranked < careerLength; {
		run := pool[random.IntN(len(pool))]
		runs = slices.Insert(runs, 0, run.Run)
		if !run.ranked {
			continue
		}
		ranked++
		if evidence.Weigh(runs[:min(len(runs), evidence.Window)], len(runs) <= evidence.Window).Suspicious {
			return ranked
		}
	}
	return 0
}

// rates returns the percentage of careers that are flagged within 10, 20 and 100 ranked runs.
func rates(earlier []evidence.Run, pool []judged) (percent [3]float64) {
	if !slices.ContainsFunc(pool, func(run judged) bool { return run.ranked }) {
		return percent
	}
	random := rand.New(rand.NewPCG(*seed, 1))
	for range *careers {
		at := flaggedAt(random, earlier, pool)
		for i, within := range []int{10, 20, careerLength} {
			if at > 0 && at <= within {
				percent[i] += 100 / float64(*careers)
			}
		}
	}
	return percent
}

// docs/contributors/simulations.md gives these rates, from many more deals.
func TestWhoIsFlagged(t *testing.T) {
	pools := playDeals(*seed, strings.Split(*games, ","), must(solver.ParseDifficulty(*difficulty)), *deals)
	// An established player has a window's worth of careless runs behind them.
	established := slices.Repeat([]evidence.Run{{Risks: []evidence.Risk{{Losing: 1, Plays: 2}}, Lost: true}}, evidence.Window)
	t.Logf("| %-28s | Lost | Newcomer: 10 | 20 | 100 | Established: 10 | 20 | 100 |", "Player")
	for _, k := range kinds {
		pool := pools[k.name]
		lost := len(slices.DeleteFunc(slices.Clone(pool), func(run judged) bool { return !run.Lost }))
		first, later := rates(nil, pool), rates(established, pool)
		t.Logf("| %-28s | %d%% | %.1f%% | %.1f%% | %.1f%% | %.1f%% | %.1f%% | %.1f%% |",
			k.name, 100*lost/len(pool), first[0], first[1], first[2], later[0], later[1], later[2])
		switch k.name {
		case "easy bot", "medium bot", "medium bot that quits":
			if first[2] >= 1 {
				t.Errorf("%s is flagged too often", k.name)
			}
		case "solver, even", "solver, random":
			if first[1] < 90 {
				t.Errorf("%s is flagged too seldom", k.name)
			}
		}
	}
}
