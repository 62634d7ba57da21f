package bot_test

import (
	"flag"
	"fmt"
	"testing"
	"time"

	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/match"
	"github.com/impatience-race/impatience/match/internal/bot"
)

var dealCount = flag.Int("deals", 40, "deals of each game and difficulty that TestStrength races")

// strength sums up a level's runs.
type strength struct {
	fast, median, slow time.Duration // the 10th, 50th and 90th percentiles
	inTime             int           // the percentage cleared within 5 minutes
	deadEnds, rescues  float64       // in the mean run
}

func measure(outcomes []outcome) strength {
	var (
		times             []time.Duration
		deadEnds, rescues int
	)
	for _, o := range outcomes {
		times = append(times, o.time)
		deadEnds += o.deadEnds()
		rescues += o.uses(match.Rescue)
	}
	inTime := count(outcomes, func(o outcome) bool { return o.State() == match.Cleared && o.time < 5*time.Minute })
	n := len(outcomes)
	return strength{
		fast: percentile(times, 10), median: percentile(times, 50), slow: percentile(times, 90),
		inTime:   100 * inTime / n,
		deadEnds: float64(deadEnds) / float64(n), rescues: float64(rescues) / float64(n),
	}
}

func (s strength) String() string {
	return fmt.Sprintf("%.0f s | %.0f–%.0f s | %d%% | %.1f | %.1f",
		s.median.Seconds(), s.fast.Seconds(), s.slow.Seconds(), s.inTime, s.deadEnds, s.rescues)
}

// TestStrength also prints, under -v, the figures behind docs/contributors/bots.md.
func TestStrength(t *testing.T) {
	for _, game := range games(true) {
		for _, difficulty := range []solver.Difficulty{solver.Easy, solver.Medium, solver.Hard} {
			t.Run(game.ID()+"/"+string(difficulty), func(t *testing.T) {
				raced := deals(t, game, difficulty, *dealCount)
				measured := make(map[bot.Level]strength)
				for _, level := range bot.Levels() {
					measured[level] = measure(simulateAll(t, level, raced))
					fmt.Fprintf(t.Output(), "| %s | %s | %s | %v |\n", game.Name(), difficulty, level, measured[level])
				}
				checkOrder(t, measured)
				if difficulty == solver.Medium {
					checkTargets(t, measured[bot.Easy], measured[bot.Expert])
				}
			})
		}
	}
}

// Grading a deal of a game with a stock is slow, so these are of any difficulty.
func TestStrengthInTheRelatedGames(t *testing.T) {
	for _, game := range games(false) {
		t.Run(game.ID(), func(t *testing.T) {
			t.Parallel()
			raced := deals(t, game, winnable, max(*dealCount/8, 1))
			medians := make(map[bot.Level]time.Duration)
			for _, level := range bot.Levels() {
				outcomes := simulateAll(t, level, raced)
				for i, o := range outcomes {
					if o.State() != match.Cleared {
						t.Errorf("%s on %s ends %s", level, raced[i].Code(), o.State())
					}
				}
				medians[level] = measure(outcomes).median
				fmt.Fprintf(t.Output(), "| %s | any | %s | %v |\n", game.Name(), level, measure(outcomes))
			}
			if medians[bot.Expert]*2 > medians[bot.Easy] {
				t.Errorf("expert takes %v, and easy %v", medians[bot.Expert], medians[bot.Easy])
			}
			lost := deals(t, game, unwinnable, 1)[0]
			if o := simulate(t, bot.Expert, "seed", lost); o.State() != match.Resigned {
				t.Errorf("on %s, which is lost, it ends %s", lost.Code(), o.State())
			}
		})
	}
}

func checkOrder(t *testing.T, measured map[bot.Level]strength) {
	t.Helper()
	levels := bot.Levels()
	for i, level := range levels[1:] {
		if weaker := levels[i]; measured[level].median > measured[weaker].median*4/5 {
			t.Errorf("%s is not clearly faster than %s", level, weaker)
		}
	}
	if measured[bot.Expert].deadEnds >= measured[bot.Easy].deadEnds {
		t.Error("expert meets as many dead ends as easy")
	}
}

func checkTargets(t *testing.T, easy, expert strength) {
	t.Helper()
	if easy.median < 4*time.Minute {
		t.Errorf("easy takes %v, so a beginner who takes 4 minutes mostly loses", easy.median)
	}
	if easy.inTime < 50 || easy.inTime > 90 {
		t.Errorf("easy clears %d%% of deals in 5 minutes; want most, but not nearly all", easy.inTime)
	}
	if expert.median < 45*time.Second || expert.median > time.Minute {
		t.Errorf("expert takes %v; want 45 to 60 s", expert.median)
	}
}
