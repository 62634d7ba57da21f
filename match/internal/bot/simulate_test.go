package bot_test

import (
	"slices"
	"testing"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/games/rulebook"
	"github.com/impatience-race/impatience/match"
	"github.com/impatience-race/impatience/match/internal/bot"
)

// These ask deals for those that cannot be cleared, and for any that can.
const unwinnable, winnable solver.Difficulty = "", "any"

// games returns the main games, or the others.
func games(main bool) []*engine.Game {
	return slices.DeleteFunc(engine.Games(), func(g *engine.Game) bool { return rulebook.Of(g).Main != main })
}

// deals returns a game's first n deals of a difficulty, counting seeds from 1.
func deals(tb testing.TB, game *engine.Game, difficulty solver.Difficulty, n int) []engine.Deal {
	tb.Helper()
	var found []engine.Deal
	for seed := uint64(1); len(found) < n; seed++ {
		deal := game.Deal(seed)
		solution, err := solver.Solve(tb.Context(), deal.Position())
		if err != nil {
			tb.Fatal(err)
		}
		won := solution.Verdict == solver.Winnable
		if difficulty == unwinnable && !won || won && (difficulty == winnable || solver.Grade(deal.Position()) == difficulty) {
			found = append(found, deal)
		}
	}
	return found
}

// outcome is a bot's finished run.
type outcome struct {
	*match.Run
	pauses []time.Duration // before each move
	time   time.Duration
}

// simulate races a bot alone to the end of its run, under the longest time limit
// a room can have. It fails the test on a move that the race refuses.
func simulate(tb testing.TB, level bot.Level, seed string, deal engine.Deal) outcome {
	tb.Helper()
	const id = "bot"
	start := time.Unix(1_800_000_000, 0)
	race, err := match.New(match.Spec{
		Rules: deal.Game().Rules(), DealCode: deal.Code(), Rated: true,
		Racers:   []match.Racer{{ID: id, Bot: string(level)}},
		StartsAt: start, EndsAt: start.Add(30 * time.Minute),
	})
	if err != nil {
		tb.Fatal(err)
	}
	var pauses []time.Duration
	now := start
	for run := race.Run(id); run.State() == match.Racing; run = race.Run(id) {
		move, pause, err := bot.Next(tb.Context(), solver.Solve, level, seed, run)
		if err != nil {
			tb.Fatal(err)
		}
		if free := race.FreeAt(id); free.After(now) {
			now = free
		}
		now, pauses = now.Add(pause), append(pauses, pause)
		if err := race.Check(id, move, now); err != nil {
			tb.Fatalf("%s on %s, move %d, %v: %v", level, deal.Code(), run.Seq()+1, move, err)
		}
		step := match.Step{Move: move}
		if move.Action == match.Rescue {
			kept, err := solver.LastWinnable(tb.Context(), run.Positions())
			if err != nil || kept < 0 {
				tb.Fatalf("%s on %s asks for a rescue that would be refused: %v", level, deal.Code(), err)
			}
			step.Kept = kept
		}
		race.Apply(id, match.Entry{Step: step, At: now, Offset: run.Seq()})
	}
	return outcome{Run: race.Run(id), pauses: pauses, time: now.Sub(start)}
}

func simulateAll(tb testing.TB, level bot.Level, deals []engine.Deal) []outcome {
	tb.Helper()
	outcomes := make([]outcome, len(deals))
	for i, deal := range deals {
		outcomes[i] = simulate(tb, level, deal.Code()+string(level), deal)
	}
	return outcomes
}

func (o outcome) deadEnds() int {
	return count(o.History(), func(r *match.Run) bool { return r.Position().DeadEnd() })
}

func (o outcome) uses(action match.Action) int {
	return count(o.History(), func(r *match.Run) bool { return r.Last().Action == action })
}

func count[T any](items []T, matches func(T) bool) int {
	n := 0
	for _, item := range items {
		if matches(item) {
			n++
		}
	}
	return n
}

func percentile(durations []time.Duration, p int) time.Duration {
	return slices.Sorted(slices.Values(durations))[(len(durations)-1)*p/100]
}
