package keys

import "github.com/impatience-race/impatience/internal/store"

// Records of what is between players. A friendship is followed by both of its players'
// ids, the lesser first, and the others by one player's.
var (
	Friendship = define(store.Format{Prefix: "friendship/", Version: 1})
	Contacts   = define(store.Format{Prefix: "contacts/", Version: 1})
	Inbox      = define(store.Format{Prefix: "inbox/", Version: 1})
	Rivalries  = define(store.Format{Prefix: "rivalries/", Version: 1})
)

// Blockers is a ranking with no values. It is followed by a player's id, and has a member
// for each player who blocks them.
const Blockers = "blockers/"

// OnlineNotice is the topic on which nodes tell each other who is online.
var OnlineNotice = store.Format{Prefix: "online", Version: 1}

// ChangedPlayerTopic has the bare id of each player whose devices, friends, blocks or inbox have changed.
const ChangedPlayerTopic = "players/changed"
