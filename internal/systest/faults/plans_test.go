package faults

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/testkit/apiclient"
)

// wander returns a way through a deal with undos and restarts, which shift the
// board if one is applied twice. One in four ends in a resignation.
func wander(dice *rand.Rand, solution []apiclient.Move) []apiclient.Move {
	var moves []apiclient.Move
	if dice.IntN(4) == 0 {
		moves = append(moves, solution[0], solution[1], apiclient.Move{Action: "restart"})
	}
	for _, play := range solution {
		if dice.IntN(12) == 0 && len(moves) < len(solution)-1 {
			moves = append(moves, play, apiclient.Move{Action: "undo"})
		}
		moves = append(moves, play)
	}
	if dice.IntN(4) == 0 {
		moves = append(moves[:dice.IntN(len(moves))], apiclient.Move{Action: "resign"})
	}
	return moves
}

// between returns a duration from least up to most.
func between(dice *rand.Rand, least, most time.Duration) time.Duration {
	return least + time.Duration(dice.Int64N(int64(most-least)))
}

// brisk takes about as long as a fault does.
func brisk(dice *rand.Rand, _ *room, solution []apiclient.Move) []apiclient.Move {
	return apiclient.Spread(wander(dice, solution), between(dice, *outage, 2**outage))
}

// measured is just slow enough for its time to be ranked, and its race rated.
func measured(dice *rand.Rand, moves []apiclient.Move) []apiclient.Move {
	return apiclient.Spread(moves, between(dice, 10500*time.Millisecond, 11500*time.Millisecond))
}

// hinted asks for a hint on the way.
func hinted(dice *rand.Rand, solution []apiclient.Move) []apiclient.Move {
	return slices.Insert(solution, dice.IntN(len(solution)), apiclient.Move{Action: "hint"})
}

// rescued plays at random into a dead end, is rescued, and clears the deal from there.
func rescued(ctx context.Context, dice *rand.Rand, opening engine.Position) ([]apiclient.Move, error) {
	line, plays := []engine.Position{opening}, []engine.Play(nil)
	for at := opening; !at.DeadEnd(); line = append(line, at) {
		if at.Left() == 0 {
			return rescued(ctx, dice, opening)
		}
		choices := at.Plays(nil)
		plays = append(plays, choices[dice.IntN(len(choices))])
		at, _ = at.Apply(plays[len(plays)-1])
	}
	kept, err := solver.LastWinnable(ctx, line)
	if err != nil {
		return nil, err
	}
	rest, err := apiclient.Solve(ctx, line[kept])
	return slices.Concat(apiclient.Moves(plays), []apiclient.Move{{Action: "rescue"}}, rest), err
}
