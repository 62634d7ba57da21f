// Package keys names the things in the store that refer to each other. Their
// owners write them in one order, and a backup has to read them in the other.
package keys

// Prefixes of records' keys. A race's log goes by the race's bare id.
const (
	Race   = "race/"
	Room   = "room/"
	Player = "player/"
)

// Prefixes of rankings' names.
const (
	// History is followed by a player's id, and has a member for each of their races.
	History = "history/"
	// Holds is followed by a race's id, and has a member for each reason to keep its log.
	Holds = "holds/"
)

// Due is the ranking of unsettled races, by when some node must next look at them.
const Due = "due"
