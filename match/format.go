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
	ModeCup      Mode = "cup" // an attempt at a round of an any-time cup
)

// Timed reports whether players race against a time limit. A race in another
// mode has an end only so that one left unfinished is not kept for ever.
func (m Mode) Timed() bool { return m == ModeRace || m == ModeDaily || m == ModeCup }

// Format is a mode and what goes with it.
type Format struct {
	Mode  Mode          `json:"mode"`
	Day   string        `json:"day,omitzero"`   // the UTC date of a daily deal, as 2006-01-02, also when it is raced again
	Ghost Ghost         `json:"ghost,omitzero"` // in ModeGhost
	From  []engine.Play `json:"from,omitzero"`  // what leads from the deal to the position, in ModePractice
	// Cup is set in a live cup's races, which are in ModeRace, and in ModeCup. A rerun of an attempt keeps it.
	Cup CupRound `json:"cup,omitzero"`
}

// CupRound names a round of a cup.
type CupRound struct {
	ID    string `json:"id"`
	Round int    `json:"round"` // from 1
}

// CountsForCup reports whether the race is a cup's round or an attempt at one, and not a rerun.
func (f Format) CountsForCup() bool {
	return f.Cup.ID != "" && (f.Mode == ModeRace || f.Mode == ModeCup)
}

// Sealed reports whether the cards are those of a sealed deal, which others may have
// yet to attempt. A player's rerun of their own attempt is sealed too.
func (f Format) Sealed() bool { return f.Day != "" || f.Cup.ID != "" && f.Mode != ModeRace }

// Ghost is an earlier run. Clients replay it; it takes no part in the race.
type Ghost struct {
	RaceID string `json:"raceId"`
	Racer
	State    State         `json:"state"`
	BestLeft int           `json:"bestLeft"`
	Time     time.Duration `json:"time"`
}
