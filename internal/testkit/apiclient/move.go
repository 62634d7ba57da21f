package apiclient

import (
	"context"
	"fmt"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
)

// Move is an action, and how long after the start the racer means to make it.
type Move struct {
	Action string
	Cards  []engine.Card
	To     int // the pile that a shift moves its card to
	After  time.Duration
}

// Solve returns the moves that clear a deal, all of them due at the start.
func Solve(ctx context.Context, opening engine.Position) ([]Move, error) {
	solution, err := solver.Solve(ctx, opening)
	if err != nil {
		return nil, err
	}
	if solution.Verdict != solver.Winnable {
		return nil, fmt.Errorf("the deal is %v", solution.Verdict)
	}
	return Moves(solution.Line), nil
}

// Moves returns plays as moves, all of them due at the start.
func Moves(plays []engine.Play) []Move {
	moves := make([]Move, len(plays))
	for i, play := range plays {
		moves[i] = Move{Action: string(play.Action()), Cards: play.Cards()}
		moves[i].To, _ = play.To()
	}
	return moves
}

// freezes reports whether the move freezes the racer. Those after it wait for the thaw.
func (m Move) freezes() bool { return m.Action == "hint" || m.Action == "rescue" }

// Spread spaces moves evenly, so that the last is due after total.
func Spread(moves []Move, total time.Duration) []Move {
	for i := range moves {
		moves[i].After = total * time.Duration(i+1) / time.Duration(len(moves))
	}
	return moves
}
