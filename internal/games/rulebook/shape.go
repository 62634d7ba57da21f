package rulebook

// Shape is how a game lays out a shuffled deck: the piles, then the reserve, and
// whatever is left as the stock. Deal codes depend on it, so it never changes.
type Shape struct {
	Piles         []int // their sizes
	DistinctRanks bool  // no pile is dealt a rank twice
	Reserve       int
	Redeals       int
}
