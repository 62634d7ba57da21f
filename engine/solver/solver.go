// Package solver says whether a position can be cleared, how, and how hard a
// person will find it.
//
// Every answer depends on the position alone, so it is the same on each machine
// and each call. Verdicts and grades also hold from release to release, whereas
// a release may find a different winning line. All functions are safe for
// concurrent use.
package solver

import (
	"context"
	"slices"

	"github.com/impatience-race/impatience/engine"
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

// Solution is a verdict with its evidence.
type Solution struct {
	Verdict Verdict
	// Line clears a winnable position, and is empty for any other.
	Line []engine.Play
}

// Solve searches for a way to clear p. Its only error is that of ctx, which
// comes with the verdict [Unknown].
func Solve(ctx context.Context, p engine.Position) (Solution, error) {
	if err := ctx.Err(); err != nil {
		return Solution{}, err
	}
	s := newSearch(newBoard(p), ctx.Done())
	switch verdict, _ := s.clear(s.all); verdict {
	case Winnable:
		line := make([]engine.Play, len(s.line))
		for i, pair := range s.line {
			line[i] = s.play(pair)
		}
		return Solution{Verdict: Winnable, Line: line}, nil
	case Lost:
		return Solution{Verdict: Lost}, nil
	default:
		return Solution{}, ctx.Err()
	}
}

// LastWinnable returns the index of the last position in a line of play that is
// proved winnable, or -1 if none is. The play made from that position, if any,
// is the one that threw the win away. The only error is that of ctx.
func LastWinnable(ctx context.Context, line []engine.Position) (int, error) {
	for i, p := range slices.Backward(line) {
		solution, err := Solve(ctx, p)
		if err != nil {
			return -1, err
		}
		if solution.Verdict == Winnable {
			return i, nil
		}
	}
	return -1, nil
}
