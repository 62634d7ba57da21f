package match

import (
	"time"

	"github.com/impatience-race/impatience/engine"
)

// Mode is the occasion of a race.
type Mode string

// All modes but ModeRace are for one player.
const (
	ModeRace     Mode = "race"
	ModeSolo     Mode = "solo"
	ModeDaily    Mode = "daily"
	ModeGhost    Mode = "ghost" // against the ghost of an earlier run
	ModePractice Mode = "practice"
)

// Timed reports whether players race against a time limit. A race in another
// mode has an end only so that one left unfinished is not kept for ever.
func (m Mode) Timed() bool { return m == ModeRace || m == ModeDaily }

// Format is a mode and what goes with it.
type Format struct {
	Mode  Mode          `json:"mode"`
	Day   string        `json:"day,omitzero"`   // the UTC date of a daily deal, as 2006-01-02, also when it is raced again
	Ghost Ghost         `json:"ghost,omitzero"` // in ModeGhost
	From  []engine.Play `json:"from,omitzero"`  // what leads from the deal to the position, in ModePractice
}

// Sealed reports whether the cards are those of a sealed deal, which others may have
// yet to attempt. A player's rerun of their own attempt is sealed too.
func (f Format) Sealed() bool { return f.Day != "" }

// Ghost is an earlier run. Clients replay it; it takes no part in the race.
type Ghost struct {
	RaceID string `json:"raceId"`
	Racer
	State    State         `json:"state"`
	BestLeft int           `json:"bestLeft"`
	Time     time.Duration `json:"time"`
}
