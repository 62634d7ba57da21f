package engine

import "slices"

var nestor = &Game{
	id:      "nestor",
	version: 1,
	name:    "Nestor",
	summary: "Pair cards of the same rank, from the piles and the reserve.",
	advice: func(rank int) string {
		return "Each " + rankNames[rank] + " pairs with another " + rankNames[rank] + "."
	},
	shape:   shape{piles: slices.Repeat([]int{6}, 8), distinctRanks: true, reserve: 4},
	matches: newMatches(ofOneRank()),
	grading: usualGrading,
}

func ofOneRank() []cardSet {
	var pairs []cardSet
	for rank := ace; rank <= king; rank++ {
		pairs = append(pairs, ofRanks(rank, rank)...)
	}
	return pairs
}
