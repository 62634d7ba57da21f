package rulebook

// Match is a kind of set of cards that leave together.
type Match struct {
	Ranks      []int // one for each card
	MixedSuits bool  // the cards are not all of one suit
}

func ofRanks(ranks ...int) Match { return Match{Ranks: ranks} }

// totalling returns the pairs of ranks that add up to total.
func totalling(total int) []Match {
	var pairs []Match
	for rank := ace; rank <= total/2; rank++ {
		pairs = append(pairs, ofRanks(rank, total-rank))
	}
	return pairs
}
