package engine

var fourteenOut = &Game{
	id:      "fourteen",
	version: 1,
	name:    "Fourteen Out",
	main:    true,
	summary: "Pair cards that total 14: Ace is 1, Jack 11, Queen 12 and King 13.",
	advice:  func(rank int) string { return adviseTotal(rank, 14) },
	shape:   shape{piles: []int{5, 5, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4}},
	matches: newMatches(totalling(14)),
	grading: usualGrading,
}
