package rooms

import (
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/match"
)

// Traits is how a room differs from an ordinary one. The rules ask for a trait and
// never for a mode, so a new kind of room is a new row of traitsByMode.
type Traits struct {
	// Solo is a room for one player, who never leaves it and is never idle. It takes no
	// bots, its settings are fixed, and its races start with no countdown.
	Solo bool
	// ChoosesDeal lets a solo room's player change the game and the deal.
	ChoosesDeal bool
	// KeepsDeal plays the same deal in every race.
	KeepsDeal bool
	// OneRace allows no race after the first.
	OneRace bool
	// Planned is a room that runs a cup's plan. Its races start on time with whoever is seated and
	// connected, it takes no bots, and its settings, its score and its owner are the cup's.
	Planned bool
	// KeptFor is how long an unfinished race is kept, in a mode with no time limit.
	KeptFor time.Duration
}

const day = 24 * time.Hour

var traitsByMode = map[match.Mode]Traits{
	match.ModeRace:     {},
	match.ModeSolo:     {Solo: true, ChoosesDeal: true, KeptFor: 90 * day},
	match.ModeDaily:    {Solo: true, OneRace: true},
	match.ModeCup:      {Solo: true, OneRace: true},
	match.ModeGhost:    {Solo: true, KeepsDeal: true, KeptFor: day},
	match.ModePractice: {Solo: true, KeepsDeal: true, KeptFor: day},
}

// Traits returns the traits of the room's mode. A live cup's races are ordinary ones, so it has no mode of its own.
func (r *Room) Traits() Traits {
	traits := traitsByMode[r.Format.Mode]
	traits.Planned = !traits.Solo && r.Format.Cup.ID != ""
	return traits
}

// MakeSolo turns a new room into one for its owner alone, who is ready, so
// that the race begins as they connect.
func (r *Room) MakeSolo(format match.Format, now time.Time) {
	r.Format = format
	r.Settings.Seats, r.Settings.Locked = 1, true
	r.Members[0].setReady(now)
}

// checkSoloSettings lets a solo player choose their next deal, and nothing else.
func (r *Room) checkSoloSettings(s Settings) error {
	allowed := r.Settings
	if r.Traits().ChoosesDeal {
		allowed.Game, allowed.Difficulty, allowed.Deal = s.Game, s.Difficulty, s.Deal
	}
	if r.Traits().Solo && s != allowed {
		return refusal.New(refusal.BadRequest, "That cannot be changed in a room for one.")
	}
	return nil
}

// CheckViewer reports why someone may not connect at all, even to watch.
func (r *Room) CheckViewer(playerID string) error {
	if r.Format.Sealed() && playerID != r.HostID {
		return refusal.New(refusal.Forbidden, "An attempt at a sealed deal cannot be watched.")
	}
	return nil
}

// checkCanStart reports why the room cannot start a race now.
func (r *Room) checkCanStart() error {
	if r.Traits().OneRace {
		return refusal.New(refusal.WrongPhase, "This deal gives one attempt.")
	}
	return r.checkBetweenRaces()
}
