package solver

// RandomWins lets tests pin the count behind a grade, which shows a change to
// the playouts far sooner than the grade does.
var RandomWins = randomWins
