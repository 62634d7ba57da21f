package solver

import "github.com/impatience-race/impatience/engine"

// Score lets tests pin the figure behind a grade, which shows a change to the
// playouts far sooner than the grade does.
var Score = score

// SolveWithin is Solve with another budget.
var SolveWithin = solve

// SolveGeneral runs the search that a game gets when no quicker one suits it.
func SolveGeneral(p engine.Position) Solution { return solveGeneral(p, budget{left: maxPositions}) }
