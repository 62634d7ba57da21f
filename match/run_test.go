package match

import (
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/impatience-race/impatience/engine"
)

// A run must agree with a plain stack of positions, whatever its log holds.
func TestARunAgreesWithAStack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		opening := rapid.SampledFrom(engine.Games()).Draw(t, "game").Deal(rapid.Uint64().Draw(t, "seed")).Position()
		run, stack, best := newRun(opening), []engine.Position{opening}, 52
		var boards []engine.Position
		actions := []Action{Play, Play, Play, Play, Play, Undo, Restart, Rescue, Hint}

		for i := range rapid.IntRange(1, 120).Draw(t, "moves") {
			top := stack[len(stack)-1]
			step := Step{Move: Move{Action: rapid.SampledFrom(actions).Draw(t, "action")}}
			plays, legal := top.Plays(nil), top.Left() > 0
			switch {
			case !legal:
			case step.Action == Play && len(plays) > 0:
				step.Play = rapid.SampledFrom(plays).Draw(t, "play")
				next, _ := top.Apply(step.Play)
				stack, best = append(stack, next), min(best, next.Left())
			case step.Action == Undo && len(stack) > 1:
				stack = stack[:len(stack)-1]
			case step.Action == Restart:
				stack = stack[:1]
			case step.Action == Rescue && top.DeadEnd():
				step.Kept = rapid.IntRange(0, len(stack)-1).Draw(t, "kept")
				stack = stack[:step.Kept+1]
			default:
				legal = step.Action == Hint
			}

			if err := run.check(step.Move); (err == nil) != legal {
				t.Fatalf("%v: legal is %v, but Check says %v", step, legal, err)
			}
			run = run.apply(Entry{Step: step, At: time.Unix(int64(i)*60, 0)})
			if !slices.Equal(run.Positions(), stack) || run.BestLeft() != best || run.Seq() != i+1 {
				t.Fatalf("after %v the run has left the model", step)
			}
			boards = append(boards, run.Position())
		}

		for i, earlier := range run.History() {
			if earlier.Position() != boards[i] || earlier != run.At(i+1) {
				t.Fatalf("later moves changed the run as it was after move %d", i+1)
			}
		}
	})
}
