package rulebook

// Grading is the scale on which a game's winnable deals are easy, medium or hard.
// Leaderboards are kept by difficulty, so a game's scale never changes.
type Grading struct {
	// Sprint marks a game in which choices do not change the outcome. Its deals
	// score by how many plays are on offer, and others by how often random play wins.
	Sprint bool
	// Easy and Medium are the lowest scores of those two grades.
	Easy, Medium int
}

// usualGrading calls a deal easy if 15% of playouts clear it, and medium if 3% do.
var usualGrading = Grading{Easy: 150, Medium: 30}
