package bot_test

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/match"
	"github.com/impatience-race/impatience/match/internal/bot"
)

// forEachLevel races each level on 30 deals of each game.
func forEachLevel(t *testing.T, difficulty solver.Difficulty, check func(*testing.T, bot.Level, []outcome)) {
	t.Helper()
	for _, game := range games(true) {
		raced := deals(t, game, difficulty, 30)
		for _, level := range bot.Levels() {
			t.Run(game.ID()+"/"+string(level), func(t *testing.T) {
				check(t, level, simulateAll(t, level, raced))
			})
		}
	}
}

func TestBotsBackOutOfDeadEndsAndClear(t *testing.T) {
	ways := make(map[match.Action]int)
	forEachLevel(t, solver.Hard, func(t *testing.T, _ bot.Level, outcomes []outcome) {
		if !slices.ContainsFunc(outcomes, func(o outcome) bool { return o.deadEnds() > 0 }) {
			t.Error("it never meets a dead end")
		}
		for i, o := range outcomes {
			if o.State() != match.Cleared {
				t.Errorf("run %d ends %s", i, o.State())
			}
			met := make(map[engine.Position]bool)
			for _, run := range o.History() {
				ways[run.Last().Action]++
				if met[run.Position()] {
					t.Errorf("run %d returns to a dead end at move %d", i, run.Seq())
				}
				met[run.Position()] = run.Position().DeadEnd()
			}
		}
	})
	if ways[match.Undo] == 0 || ways[match.Restart] == 0 || ways[match.Rescue] == 0 || ways[match.Hint] > 0 {
		t.Errorf("actions taken: %v; want undo, restart and rescue, and no hint", ways)
	}
}

func TestBotsTryAnUnwinnableDealAndResign(t *testing.T) {
	for _, game := range games(true) {
		raced := deals(t, game, unwinnable, 4)
		for _, level := range bot.Levels() {
			for i, o := range simulateAll(t, level, raced) {
				if o.State() != match.Resigned || o.deadEnds() == 0 || o.deadEnds() > 7 {
					t.Errorf("%s on %s ends %s after %d dead ends", level, raced[i].Code(), o.State(), o.deadEnds())
				}
			}
		}
	}
}

func TestPaceIsHuman(t *testing.T) {
	forEachLevel(t, solver.Medium, func(t *testing.T, _ bot.Level, outcomes []outcome) {
		var first, middle, closing []time.Duration
		for _, o := range outcomes {
			if quickest := slices.Min(o.pauses); quickest < 400*time.Millisecond {
				t.Errorf("a move took %v", quickest)
			}
			first = append(first, o.pauses[0])
			middle = append(middle, o.pauses[1:12]...)
			closing = append(closing, o.pauses[len(o.pauses)-3:]...)
		}
		usual := percentile(middle, 50)
		if look := slices.Min(first); look < 2*time.Second {
			t.Errorf("it starts after only %v", look)
		}
		if burst, stall := percentile(middle, 10), percentile(middle, 95); burst > usual*2/3 || stall < usual*3/2 {
			t.Errorf("its pace is too even: %v in a burst, %v usually, %v in a stall", burst, usual, stall)
		}
		if end := percentile(closing, 50); end > usual*2/3 {
			t.Errorf("its last plays take %v, against %v earlier", end, usual)
		}
	})
}

// fold builds a run afresh from the entries of another.
func fold(t *testing.T, deal engine.Deal, history []*match.Run) *match.Run {
	t.Helper()
	race, err := match.New(match.Spec{Rules: deal.Game().Rules(), DealCode: deal.Code(), Racers: []match.Racer{{ID: "bot"}}})
	if err != nil {
		t.Fatal(err)
	}
	for _, run := range history {
		race.Apply("bot", run.Last())
	}
	return race.Run("bot")
}

// A node that takes over a bot has only the log, and has computed no earlier turn.
func TestAnyTurnCanBeWorkedOutAgain(t *testing.T) {
	for _, game := range games(true) {
		for _, deal := range deals(t, game, solver.Hard, 3) {
			for _, level := range bot.Levels() {
				o := simulate(t, level, "seed", deal)
				refolded := fold(t, deal, o.History())
				for seq, want := range slices.Backward(o.History()) {
					move, pause, err := bot.Next(t.Context(), solver.Solve, level, "seed", refolded.At(seq))
					if err != nil || move != want.Last().Move || pause != o.pauses[seq] {
						t.Fatalf("%s on %s, move %d: %v after %v (%v), but it was %v after %v",
							level, deal.Code(), seq+1, move, pause, err, want.Last().Move, o.pauses[seq])
					}
				}
			}
		}
	}
}

func TestTwoBotsOfOneLevelPlayDifferently(t *testing.T) {
	deal := deals(t, engine.Games()[0], solver.Medium, 1)[0]
	a, b := simulate(t, bot.Expert, "race/a", deal), simulate(t, bot.Expert, "race/b", deal)
	if a.time == b.time || slices.Equal(a.Line(), b.Line()) {
		t.Errorf("one played %v in %v, and the other %v in %v", a.Line(), a.time, b.Line(), b.time)
	}
}

func TestNextFailsWithoutATurn(t *testing.T) {
	deal := deals(t, engine.Games()[0], solver.Easy, 1)[0]
	opening := fold(t, deal, nil)
	if _, _, err := bot.Next(t.Context(), solver.Solve, "grandmaster", "seed", opening); err == nil {
		t.Error("an unknown level moves")
	}
	if _, _, err := bot.Next(t.Context(), solver.Solve, bot.Easy, "seed", simulate(t, bot.Easy, "seed", deal).Run); err == nil {
		t.Error("a finished run moves")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := bot.Next(ctx, solver.Solve, bot.Expert, "seed", opening); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled turn gives %v", err)
	}
}

// BenchmarkNext cycles through every turn of 100 runs in each game.
func BenchmarkNext(b *testing.B) {
	for _, level := range bot.Levels() {
		b.Run(string(level), func(b *testing.B) {
			type turn struct {
				seed string
				run  *match.Run
			}
			var turns []turn
			for _, game := range games(true) {
				for _, deal := range deals(b, game, solver.Medium, 100) {
					o := simulate(b, level, deal.Code(), deal)
					for seq := range o.Seq() {
						turns = append(turns, turn{deal.Code(), o.At(seq)})
					}
				}
			}
			for i := 0; b.Loop(); i++ {
				next := turns[i%len(turns)]
				if _, _, err := bot.Next(b.Context(), solver.Solve, level, next.seed, next.run); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
