package engine

var fourteenOut = &Game{
	id:      "fourteen",
	version: 1,
	name:    "Fourteen Out",
	summary: "Pair cards that total 14: Ace is 1, Jack 11, Queen 12 and King 13.",
	advice:  func(rank int) string { return adviseTotal(rank, 14) },
	rules: newPairing([]int{5, 5, 5, 5, 4, 4, 4, 4, 4, 4, 4, 4}, func(low, high Card) bool {
		return low.Rank()+high.Rank() == 14
	}),
}
