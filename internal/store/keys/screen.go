package keys

import "github.com/impatience-race/impatience/internal/store"

// Screen is the record of what a big screen shows, followed by the id in its link.
var Screen = define(store.Format{Prefix: "screen/", Version: 1})

// ScreenTopic is followed by a screen's id, and has an empty notice when its host changes it.
const ScreenTopic = "screens/"
