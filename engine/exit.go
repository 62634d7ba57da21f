package engine

import "slices"

var exit = &Game{
	id:      "exit",
	version: 1,
	name:    "Exit",
	main:    true,
	summary: "Pair cards that total 11, two Jacks, or a Queen and a King of different suits.",
	advice:  exitAdvice,
	shape:   shape{piles: []int{5, 5, 5, 5, 5, 5, 5, 5, 5, 5, 2}},
	matches: newMatches(totalling(11), ofRanks(jack, jack), slices.DeleteFunc(ofRanks(queen, king), oneSuit)),
	grading: usualGrading,
}

func oneSuit(pair cardSet) bool {
	cards := pair.cards()
	return cards[0].Suit() == cards[1].Suit()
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
