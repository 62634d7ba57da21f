package keys

import "github.com/impatience-race/impatience/internal/store"

// Records of cups. Each is followed by a cup's id, and a round's runs by its number as well.
var (
	Cup       = define(store.Format{Prefix: "cup/", Version: 1})
	CupRuns   = define(store.Format{Prefix: "cupruns/", Version: 1})
	CupSeries = define(store.Format{Prefix: "series/", Version: 1})
)

// Rankings of cups, whose members have no value.
const (
	// OpenCups has all that are not over, so that they can be counted.
	OpenCups = "cups/open"
	// PublicCups has those that are public and not over.
	PublicCups = "cups/public"
	// PlayerCups is followed by a player's id, and has those that they have entered or organise.
	PlayerCups = "cups/player/"
	// DueCups is the queue of cups that have something to do.
	DueCups = Due + "/cups"
)

// CupTopic is followed by a cup's id, which is also its notice.
const CupTopic = "cups/"
