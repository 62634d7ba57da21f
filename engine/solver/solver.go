// Package solver says whether a position of the engine can be cleared and how
// ([Solve]), how hard a person will find it ([Grade]), and where a line of play
// threw the win away ([LastWinnable]).
//
// Every answer depends on the position alone, so it is the same on each machine
// and each call. All functions are safe for concurrent use.
//
// # Compatibility
//
// No release changes a grade, or turns [Winnable] into [Lost] or back. A release
// may find a different winning line, and may differ in which few positions it
// leaves [Unknown].
package solver

import (
	"context"
	"sort"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/games/rulebook"
)

// Verdict is what a search proved about a position.
type Verdict int

const (
	// Unknown means that the search stopped before it proved anything. It is
	// never a reason to call a position lost.
	Unknown Verdict = iota
	// Winnable means that some line of play clears the position.
	Winnable
	// Lost means that no line of play does.
	Lost
)

// String returns "unknown", "winnable" or "lost".
func (v Verdict) String() string {
	switch v {
	case Winnable:
		return "winnable"
	case Lost:
		return "lost"
	default:
		return "unknown"
	}
}

// Solution is a verdict with its evidence. A release may add to it, so a literal
// must name its fields.
type Solution struct {
	_ struct{}

	Verdict Verdict
	// Line clears a winnable position, and is empty for any other.
	Line []engine.Play
}

// Solve searches for a way to clear p. A game with a stock gets a budget of
// positions, and the verdict is [Unknown] if that runs out. The only error is that
// of ctx, which also comes with [Unknown].
func Solve(ctx context.Context, p engine.Position) (Solution, error) {
	return solve(ctx, p, maxPositions)
}

func solve(ctx context.Context, p engine.Position, positions int) (Solution, error) {
	if err := ctx.Err(); err != nil {
		return Solution{}, err
	}
	solution := searchFor(p)(p, budget{positions, ctx.Done()})
	if solution.Verdict == Unknown {
		return solution, ctx.Err()
	}
	return solution, nil
}

// searchFor returns the quickest search that is sound for a position.
func searchFor(p engine.Position) func(engine.Position, budget) Solution {
	m, pairs := rulebook.Of(p.Game()).Mechanics, pairsIn[p.Game()]
	switch {
	case onlyPairs(p.Game()):
		return solvePairing
	case pairs.simple && m.Stock == rulebook.ToWaste && !m.Shifts:
		return solveWaste
	case pairs.simple && m.Stock == rulebook.ToPiles && m.Shifts && m.Covers == nil && fitsRow(p.Layout()):
		return solveDealing
	default:
		return solveGeneral
	}
}

// onlyPairs reports whether a game's only play is to remove two cards, and no pile covers another.
func onlyPairs(g *engine.Game) bool {
	m, pairs := rulebook.Of(g).Mechanics, pairsIn[g]
	return m.Stock == "" && !m.Shifts && m.Covers == nil && pairs.simple && pairs.alone == [maxSlots]bool{}
}

// after returns the position that a legal play leads to.
func after(p engine.Position, play engine.Play) engine.Position {
	next, err := p.Apply(play)
	if err != nil {
		panic(err)
	}
	return next
}

// LastWinnable returns the index of the last winnable position in a line, each of
// whose positions follows from the one before by a play, or -1 if there is none.
// It takes an [Unknown] position for lost. So if the next position is [Lost], the
// play between them threw the win away; if it is Unknown, a later play may have.
// The only error is that of ctx.
func LastWinnable(ctx context.Context, line []engine.Position) (int, error) {
	// No play wins back a lost position, so the line can be bisected.
	var err error
	first := sort.Search(len(line), func(i int) bool {
		var solution Solution
		if err == nil {
			solution, err = Solve(ctx, line[i])
		}
		return solution.Verdict != Winnable
	})
	if err != nil {
		return -1, err
	}
	return first - 1, nil
}
