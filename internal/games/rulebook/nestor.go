package rulebook

import "slices"

var nestor = &Game{
	ID:      "nestor",
	Version: 1,
	Name:    "Nestor",
	Summary: "Pair cards of the same rank, from the piles and the reserve.",
	Advise: func(rank int) string {
		return "Each " + RankName(rank) + " pairs with another " + RankName(rank) + "."
	},
	Shape:   Shape{Piles: slices.Repeat([]int{6}, 8), DistinctRanks: true, Reserve: 4},
	Matches: ofOneRank(),
	Grading: usualGrading,
}

func ofOneRank() []Match {
	var pairs []Match
	for rank := ace; rank <= king; rank++ {
		pairs = append(pairs, ofRanks(rank, rank))
	}
	return pairs
}
