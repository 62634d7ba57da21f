package engine

import "slices"

// Mechanics says how a game's cards move. With [Game.Matches] it is the whole of
// the rules, so a client can predict every play from the two. The zero value is
// a game whose cards stay in their piles until they are removed.
type Mechanics struct {
	// Covers lists, for each pile, the piles that must be empty before its card
	// is free. It is nil if no pile lies on another.
	Covers [][]int `json:"covers,omitzero"`
	// Stock is how cards leave the stock. It is empty if the game has none.
	Stock StockRule `json:"stock,omitzero"`
	// Shifts reports whether a pile's exposed card may move to an empty pile.
	Shifts bool `json:"shifts,omitzero"`
}

// StockRule is a way in which cards leave a stock, last card first.
type StockRule string

const (
	// ToWaste has a [Draw] turn one card onto the waste. The last card of each is
	// free. With the stock empty, a draw spends a redeal to turn the waste back over.
	ToWaste StockRule = "waste"
	// ToPiles has a [Draw] deal one card to each pile. If that leaves too few for
	// another such deal, they go to the reserve.
	ToPiles StockRule = "piles"
	// Refill deals a card to each pile, in order, as soon as it is emptied.
	Refill StockRule = "refill"
)

// Mechanics returns how the game's cards move. The caller owns the result.
func (g *Game) Mechanics() Mechanics {
	m := g.mechanics
	m.Covers = slices.Clone(m.Covers)
	for i, over := range m.Covers {
		m.Covers[i] = append([]int{}, over...)
	}
	return m
}

// Grading is the scale on which a game's winnable deals are easy, medium or hard.
type Grading struct {
	// Sprint marks a game in which choices do not change the outcome. Its deals
	// score by how many plays are on offer, and others by how often random play wins.
	Sprint bool
	// Easy and Medium are the lowest scores of those two grades.
	Easy, Medium int
}

// usualGrading calls a deal easy if 15% of playouts clear it, and medium if 3% do.
var usualGrading = Grading{Easy: 150, Medium: 30}

// Grading returns the game's scale of difficulty.
func (g *Game) Grading() Grading { return g.grading }
