package keys

import "github.com/impatience-race/impatience/internal/store"

// Records of moderation.
var (
	// Reports is followed by the id of the player whom they are about, and Filed by a reporter's.
	Reports = define(store.Format{Prefix: "reports/", Version: 1})
	Filed   = define(store.Format{Prefix: "filed/", Version: 1})
	// Moderators is one record, which lists them all.
	Moderators = define(store.Format{Prefix: "moderators/", Version: 1})
	// ModeratorLink is followed by the hash of a link's code. Backups leave these out.
	ModeratorLink = define(store.Format{Prefix: "link/", Version: 1})
	// Indexed is one record, which says that AllPlayers and RestrictedPlayers are complete.
	// Backups leave it out too, so that a restored site lists its players afresh.
	Indexed = define(store.Format{Prefix: "indexed/", Version: 1})
)

// Actions is the ranking that logs what moderators have done, latest first.
var Actions = define(store.Format{Prefix: "actions", Version: 1})

// Rankings of players' ids, with no values.
const (
	AllPlayers        = "players"
	RestrictedPlayers = "restricted" // banned, or off the boards
	ReportedPlayers   = "queue"      // with open reports
)

// DueAmendments is the queue of removed and restored results that are not yet counted everywhere.
const DueAmendments = Due + "/amendments"
