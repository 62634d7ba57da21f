package calibration

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/match"
	"github.com/impatience-race/impatience/match/internal/bot"
)

// player picks a run's next move, and the pause before it. One is made for each run.
type player func(*match.Run) (match.Move, time.Duration)

// kind is a way of playing.
type kind struct {
	name string
	make func(*table) player
}

var kinds = []kind{
	{"easy bot", botAt(bot.Easy)},
	{"medium bot", botAt(bot.Medium)},
	{"hard bot", botAt(bot.Hard)},
	{"expert bot", botAt(bot.Expert)},
	{"medium bot that quits", quitter},
	{"planner", planner},
	{"solver, even", solverDriven(evenly, 0, false)},
	{"solver, random", solverDriven(atRandom, 0, false)},
	{"solver, random and quick", solverDriven(quickly, 0, false)},
	{"solver, slowing", solverDriven(byDanger, 0, false)},
	{"solver, salted and undone", solverDriven(atRandom, 1, false)},
	{"solver, salted 1 in 4", solverDriven(atRandom, 0.25, true)},
	{"solver, salted 1 in 2", solverDriven(atRandom, 0.5, true)},
}

// table is what a player has to hand for one run.
type table struct {
	*rand.Rand
	known map[engine.Position]solver.Solution // shared by all who play the deal
}

func (t *table) solve(ctx context.Context, p engine.Position) (solver.Solution, error) {
	if _, known := t.known[p]; !known {
		t.known[p] = must(solver.Solve(ctx, p))
	}
	return t.known[p], nil
}

func (t *table) line(p engine.Position) []engine.Play {
	return must(t.solve(context.Background(), p)).Line
}

func (t *table) losingPlays(p engine.Position) []engine.Play {
	return slices.DeleteFunc(p.Plays(nil), func(play engine.Play) bool {
		return must(t.solve(context.Background(), must(p.Apply(play)))).Verdict != solver.Lost
	})
}

// about returns a log-normal time with that median.
func (t *table) about(seconds, spread float64) time.Duration {
	return time.Duration(seconds * math.Exp(spread*t.NormFloat64()) * float64(time.Second))
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func play(p engine.Play) match.Move { return match.Move{Action: match.Play, Play: p} }

func botAt(level bot.Level) func(*table) player {
	return func(t *table) player {
		seed := strconv.FormatUint(t.Uint64(), 10)
		return func(run *match.Run) (match.Move, time.Duration) {
			move, pause, err := bot.Next(context.Background(), t.solve, level, seed, run)
			return must(move, err), pause
		}
	}
}

// quitter gives up at a dead end, as someone after a best time does. So all of their ranked runs are faultless.
func quitter(t *table) player {
	next := botAt(bot.Medium)(t)
	return func(run *match.Run) (match.Move, time.Duration) {
		if run.Position().DeadEnd() {
			return match.Move{Action: match.Resign}, time.Second
		}
		return next(run)
	}
}

// planner looks three plays ahead for the line that leaves the most plays open, and takes longer
// the more of its choices look bad. It has no solver, and after a dead end plays on as the medium bot.
func planner(t *table) player {
	stuck, recovering := false, botAt(bot.Medium)(t)
	return func(run *match.Run) (match.Move, time.Duration) {
		p := run.Position()
		if stuck = stuck || p.DeadEnd(); stuck {
			return recovering(run)
		}
		plays := p.Plays(nil)
		t.Shuffle(len(plays), func(i, j int) { plays[i], plays[j] = plays[j], plays[i] })
		outlooks := make([]int, len(plays))
		for i, play := range plays {
			outlooks[i] = outlook(must(p.Apply(play)), 2)
		}
		best, worse := slices.Max(outlooks), 0.0
		for _, o := range outlooks {
			if o < best {
				worse++
			}
		}
		return play(plays[slices.Index(outlooks, best)]), t.about(4+12*worse/float64(len(plays)), 0.4)
	}
}

// outlook returns the most plays that can be open after so many more.
func outlook(p engine.Position, depth int) int {
	const cleared = 100
	if p.Left() == 0 {
		return cleared
	}
	plays := p.Plays(make([]engine.Play, 0, 16))
	if depth == 0 {
		return len(plays)
	}
	best := 0
	for _, play := range plays {
		best = max(best, outlook(must(p.Apply(play)), depth-1))
	}
	return best
}

type pacing func(*table, engine.Position) time.Duration

// evenly clears in about 12 s, with the jitter of a network.
func evenly(t *table, _ engine.Position) time.Duration {
	return 440*time.Millisecond + time.Duration(t.Int64N(int64(40*time.Millisecond)))
}

func atRandom(t *table, _ engine.Position) time.Duration { return t.about(1.5, 0.6) }

func quickly(t *table, _ engine.Position) time.Duration { return t.about(0.6, 0.6) }

// byDanger is the pacing of someone who has read how the evidence works.
func byDanger(t *table, p engine.Position) time.Duration {
	return t.about(1+8*float64(len(t.losingPlays(p)))/float64(len(p.Plays(nil))), 0.4)
}

// solverDriven follows the solver's line. In a share of its runs it makes one losing play on
// purpose, and undoes that at once or plays on to a dead end first.
func solverDriven(pace pacing, salted float64, playsOn bool) func(*table) player {
	return func(t *table) player {
		salt, astray := t.Float64() < salted, 0
		var line []engine.Play
		return func(run *match.Run) (match.Move, time.Duration) {
			p := run.Position()
			if astray > 0 {
				if playsOn && !p.DeadEnd() && run.Last().Action == match.Play {
					astray++
					return play(p.Plays(nil)[0]), pace(t, p)
				}
				astray--
				return match.Move{Action: match.Undo}, t.about(0.5, 0.3)
			}
			if losing := t.losingPlays(p); salt && len(losing) > 0 && t.IntN(2) == 0 {
				salt, astray = false, 1
				return play(losing[t.IntN(len(losing))]), pace(t, p)
			}
			if len(line) == 0 {
				line = t.line(p)
			}
			next := line[0]
			line = line[1:]
			return play(next), pace(t, p)
		}
	}
}
