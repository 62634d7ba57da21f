package keys

import "github.com/impatience-race/impatience/internal/store"

// Screen is the record of what a big screen shows, followed by the id in its link.
var Screen = define(store.Format{Prefix: "screen/", Version: 1})
