package keys

import "github.com/impatience-race/impatience/internal/store"

// Evidence is the record of the figures of a player's latest runs, followed by their id.
var Evidence = define(store.Format{Prefix: "evidence/", Version: 1})

// DueEvidence is the queue of players with a ranked run that is not yet weighed.
const DueEvidence = Due + "/evidence"
