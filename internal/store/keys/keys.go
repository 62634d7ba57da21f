// Package keys lists every name in the store, and the version of each kind of value.
// docs/storage.md says what each holds, and when a version is raised.
package keys

import (
	"strings"

	"github.com/impatience-race/impatience/internal/store"
)

// Records, each followed by an id.
var (
	Player     = define("player/", 1)
	Recovery   = define("recovery/", 1)
	Career     = define("career/", 1)
	Solo       = define("solo/", 1)
	Room       = define("room/", 1)
	Chat       = define("chat/", 1)
	QuickMatch = define("quick/", 1)
	Race       = define("race/", 1)
	Review     = define("review/", 1)
	Secret     = define("secret/", 1)
	SealedDeal = define("daily/", 1)
	Import     = define("import/", 1)
)

// Rankings whose members have values.
var (
	// History is followed by a player's id, and has a member for each of their races.
	History = define("history/", 1)
	// Board is followed by a leaderboard's path, and has a member for each player on it.
	Board = define("board/", 1)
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
)

var formats []store.Format

func define(prefix string, version int) store.Format {
	f := store.Format{Prefix: prefix, Version: version}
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
