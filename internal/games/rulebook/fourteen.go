package rulebook

var fourteenOut = &Game{
	ID:      "fourteen",
	Version: 1,
	Name:    "Fourteen Out",
	Main:    true,
	Summary: "Pair cards that total 14: Ace is 1, Jack 11, Queen 12 and King 13.",
	Advise:  func(rank int) string { return adviseTotal(rank, 14) },
	Shape:   Shape{Piles: []int{5, 5, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4}},
	Matches: totalling(14),
	Grading: usualGrading,
}
