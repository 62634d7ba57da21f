package engine

var exit = &Game{
	id:      "exit",
	version: 1,
	name:    "Exit",
	summary: "Pair cards that total 11, two Jacks, or a Queen and a King of different suits.",
	advice:  exitAdvice,
	rules:   newPairing([]int{5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 2}, exitPair),
}

func exitPair(low, high Card) bool {
	switch low.Rank() {
	case jack:
		return high.Rank() == jack
	case queen:
		return high.Rank() == king && high.Suit() != low.Suit()
	default:
		return low.Rank()+high.Rank() == 11
	}
}

func exitAdvice(rank int) string {
	switch rank {
	case jack:
		return "A Jack pairs with another Jack."
	case queen:
		return "A Queen pairs with a King of a different suit."
	case king:
		return "A King pairs with a Queen of a different suit."
	default:
		return adviseTotal(rank, 11)
	}
}
