package rulebook

// Mechanics says how a game's cards move. With its matches it is the whole of the
// rules, so clients are sent the two to predict every play from. The zero value is
// a game whose cards stay in their piles until they are removed.
type Mechanics struct {
	// Covers lists, for each pile, the piles that must be empty before its card
	// is free. It is nil if no pile lies on another.
	Covers [][]int `json:"covers,omitzero"`
	// Stock is how cards leave the stock. It is empty if the game has none.
	Stock StockRule `json:"stockRule,omitzero"`
	// Shifts reports whether a pile's exposed card may move to an empty pile.
	Shifts bool `json:"shifts,omitzero"`
}

// StockRule is a way in which cards leave a stock, last card first.
type StockRule string

const (
	// ToWaste has a draw turn one card onto the waste. The last card of each is
	// free. With the stock empty, a draw spends a redeal to turn the waste back over.
	ToWaste StockRule = "waste"
	// ToPiles has a draw deal one card to each pile. If that leaves too few for
	// another such deal, they go to the reserve.
	ToPiles StockRule = "piles"
	// Refill deals a card to each pile, in order, as soon as it is emptied.
	Refill StockRule = "refill"
)
