// Package pool picks the deals that are raced: unpredictable, proved winnable
// and of the difficulty asked for.
package pool

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"fmt"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
)

// Pick shuffles until it finds a winnable deal of the given difficulty, which
// takes a few tries.
func Pick(ctx context.Context, game *engine.Game, difficulty solver.Difficulty) (engine.Deal, error) {
	// No deal would ever match a difficulty that Grade does not give.
	difficulty, err := solver.ParseDifficulty(string(difficulty))
	if err != nil {
		return engine.Deal{}, err
	}
	for {
		deal := game.Deal(randomSeed())
		opening := deal.Position()
		solution, err := solver.Solve(ctx, opening)
		if err != nil {
			return engine.Deal{}, fmt.Errorf("pick a deal: %w", err)
		}
		if solution.Verdict == solver.Winnable && solver.Grade(opening) == difficulty {
			return deal, nil
		}
	}
}

// randomSeed cannot be predicted from earlier deals, so nobody can study a deal
// before its race.
func randomSeed() uint64 {
	var seed [8]byte
	_, _ = rand.Read(seed[:]) // documented never to fail
	return binary.BigEndian.Uint64(seed[:])
}
