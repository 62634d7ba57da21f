package rulebook

var exit = &Game{
	ID:      "exit",
	Version: 1,
	Name:    "Exit",
	Main:    true,
	Summary: "Pair cards that total 11, two Jacks, or a Queen and a King of different suits.",
	Advise:  exitAdvice,
	Shape:   Shape{Piles: []int{5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 2}},
	Matches: append(totalling(11), ofRanks(jack, jack), Match{Ranks: []int{queen, king}, MixedSuits: true}),
	Grading: usualGrading,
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
