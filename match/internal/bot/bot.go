// Package bot decides what a computer racer does next, and when.
//
// A bot keeps no state. What it remembers is read from its run, and its luck
// comes from its seed, so every node that works out a turn gets the same one.
package bot

import (
	"context"
	"errors"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/deal/solverqueue"
	"github.com/impatience-race/impatience/internal/games/greedy"
	"github.com/impatience-race/impatience/match"
)

// Next returns a bot's next move, and how long it pauses first. The pause counts
// from when it is free to act: the start, its last move or the end of its freeze.
//
// The answer depends on level, seed and run alone; the seed should differ for
// each bot in each race. Next fails if the level is unknown, the run is over or
// ctx ends.
func Next(ctx context.Context, solve solverqueue.SolveFunc, level Level, seed string, run *match.Run) (match.Move, time.Duration, error) {
	p, ok := profiles[level]
	if !ok {
		return match.Move{}, 0, unknownLevel(string(level))
	}
	if run.State() != match.Racing {
		return match.Move{}, 0, errors.New("the bot's run is over")
	}
	if err := ctx.Err(); err != nil {
		return match.Move{}, 0, err
	}
	t := turn{solve: solve, profile: p, seed: seed, run: run, memory: recall(run)}
	move, err := t.decide(ctx)
	if err != nil {
		return match.Move{}, 0, err
	}
	return move, t.pause(move), nil
}

// turn is everything that one decision rests on.
type turn struct {
	profile
	memory
	solve solverqueue.SolveFunc
	seed  string
	run   *match.Run
}

func (t turn) decide(ctx context.Context) (match.Move, error) {
	d := newDice(t.seed, "move", t.run.Seq())
	untried := t.untried(t.run.Position())
	forced := len(untried) == 1
	options, err := t.options(ctx, untried)
	if err != nil {
		return match.Move{}, err
	}
	retreating := t.run.Last().Action == match.Undo
	atOpening := len(t.run.Line()) == 0

	switch {
	case len(options) == 0 && atOpening:
		return match.Move{Action: match.Resign}, nil
	case len(options) == 0 && retreating:
		return match.Move{Action: match.Undo}, nil
	case len(options) == 0:
		way, err := t.escape(ctx, d)
		return match.Move{Action: way}, err
	}

	// A retreat never passes the last winnable position, but may stop short of it.
	goesOn := retreating && !atOpening && !d.chance(t.scaledBySetbacks(t.stopsShort))
	givesUp := atOpening && t.setbacks >= t.patience
	if goesOn || givesUp {
		switch lost, err := t.isLost(ctx, t.run.Position()); {
		case err != nil:
			return match.Move{}, err
		case lost && givesUp:
			return match.Move{Action: match.Resign}, nil
		case lost:
			return match.Move{Action: match.Undo}, nil
		}
	}
	play, err := t.choose(ctx, d, options, forced)
	return match.Move{Action: match.Play, Play: play}, err
}

// options returns the untried plays that greedy play would consider. If there are
// none, it returns a winning play, if there is one.
func (t turn) options(ctx context.Context, untried []engine.Play) ([]engine.Play, error) {
	position := t.run.Position()
	if len(untried) == 0 || position.DeadEnd() {
		return nil, nil
	}
	if options := greedy.Narrow(position, untried); len(options) > 0 {
		return options, nil
	}
	solution, err := t.solve(ctx, position)
	return solution.Line[:min(len(solution.Line), 1)], err
}

// escape picks how to leave a position that has nothing left to try.
func (t turn) escape(ctx context.Context, d dice) (match.Action, error) {
	if t.run.Position().DeadEnd() && t.run.RescueFreeze() <= t.longestFreeze && d.chance(t.rescues) {
		// A rescue is refused where there is no win to go back to.
		if lost, err := t.isLost(ctx, t.run.At(0).Position()); err != nil || !lost {
			return match.Rescue, err
		}
	}
	if d.chance(t.restarts) {
		return match.Restart, nil
	}
	return match.Undo, nil
}

// choose picks a play at random, and then either trusts it or thinks it through.
// Thinking finds a play that keeps the deal winnable, if there is one.
func (t turn) choose(ctx context.Context, d dice, options []engine.Play, forced bool) (engine.Play, error) {
	d.Shuffle(len(options), func(i, j int) { options[i], options[j] = options[j], options[i] })
	impulse := options[0]
	position := t.run.Position()
	if forced || (!t.doubted[impulse] && d.chance(t.scaledBySetbacks(t.careless))) {
		return impulse, nil
	}
	after, err := position.Apply(impulse)
	if err != nil {
		return engine.Play{}, err
	}
	if lost, err := t.isLost(ctx, after); err != nil || !lost {
		return impulse, err
	}
	solution, err := t.solve(ctx, position)
	if solution.Verdict == solver.Winnable {
		return solution.Line[0], nil
	}
	return impulse, err
}

// scaledBySetbacks scales down the chance of an error with each setback. It reaches zero
// when patience runs out, so from then on the bot clears the deal or resigns.
func (t turn) scaledBySetbacks(percent int) int {
	return percent * max(t.patience-t.setbacks, 0) / t.patience
}

// isLost also counts a position that the solver cannot decide, so that a careful
// bot keeps to lines that are proved.
func (t turn) isLost(ctx context.Context, p engine.Position) (bool, error) {
	solution, err := t.solve(ctx, p)
	return solution.Verdict != solver.Winnable, err
}
