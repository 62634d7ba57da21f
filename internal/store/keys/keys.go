// Package keys lists every name in the store, and the version of each kind of value.
// docs/contributors/stored-data.md says what each holds, and when a version is raised.
package keys

import (
	"strings"

	"github.com/impatience-race/impatience/internal/store"
)

// Records, each followed by an id.
var (
	Player     = define(store.Format{Prefix: "player/", Version: 1})
	Recovery   = define(store.Format{Prefix: "recovery/", Version: 1})
	Takedowns  = define(store.Format{Prefix: "takedowns/", Version: 1})
	Career     = define(store.Format{Prefix: "career/", Version: 1})
	Solo       = define(store.Format{Prefix: "solo/", Version: 1})
	Room       = define(store.Format{Prefix: "room/", Version: 2}) // 1 unless it is a cup's
	Visited    = define(store.Format{Prefix: "visited/", Version: 1})
	Chat       = define(store.Format{Prefix: "chat/", Version: 1})
	QuickMatch = define(store.Format{Prefix: "quick/", Version: 1})
	Race       = define(store.Format{Prefix: "race/", Version: 2}) // 1 unless it is a cup's
	Review     = define(store.Format{Prefix: "review/", Version: 1})
	Secret     = define(store.Format{Prefix: "secret/", Version: 1})
	SealedDeal = define(store.Format{Prefix: "daily/", Version: 1})
	Reserved   = define(store.Format{Prefix: "reserved/", Version: 1})
	Attempts   = define(store.Format{Prefix: "attempts/", Version: 1})
	Import     = define(store.Format{Prefix: "import/", Version: 1})
	Backup     = define(store.Format{Prefix: "backup/", Version: 1}) // backups leave it out
)

// Rankings whose members have values.
var (
	// History is followed by a player's id, and has a member for each of their races.
	History = define(store.Format{Prefix: "history/", Version: 1})
	// Board is followed by a leaderboard's path, and has a member for each player on it.
	Board = define(store.Format{Prefix: "board/", Version: 1})
)

// Rankings whose members have no value.
const (
	// Holds is followed by a race's id, and has a member for each reason to keep its log.
	Holds = "holds/"
	// PublicRooms is the directory, and Nodes the nodes' leases.
	PublicRooms = "rooms"
	Nodes       = "nodes"
	// Due begins the name of every queue of jobs. Each kind of job has its own, as
	// Due + "/KIND", so that a release leaves alone the kinds that it does not know.
	Due = "due"
	// DueRaces is the queue of races that are not yet settled.
	DueRaces = Due
	// DuePlayers is the queue of bans and deletions that are not yet finished.
	DuePlayers = Due + "/players"
)

// Move is an entry of a race's log, which goes by the race's bare id.
var Move = store.Format{Version: 1}

// RoomNotice is the topic of a room's changes, followed by its code.
var RoomNotice = store.Format{Prefix: "room/", Version: 1}

// Topics whose notices are a bare id.
const (
	PublicRoomsTopic   = "rooms"
	BoardsTopic        = "boards/" // followed by a game's id
	RemovedPlayerTopic = "players/out"
	RenamedPlayerTopic = "players/renamed"
	TakedownTopic      = "players/takedown"
)

var formats []store.Format

func define(f store.Format) store.Format {
	formats = append(formats, f)
	return f
}

// FormatOf returns the format of the values under a record's key or a ranking's
// name. It reports false for a name that has none in this release.
func FormatOf(name string) (store.Format, bool) {
	for _, f := range formats {
		if strings.HasPrefix(name, f.Prefix) {
			return f, true
		}
	}
	return store.Format{}, false
}
