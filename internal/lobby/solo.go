package lobby

import (
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/match"
)

// How long an unfinished race with no time limit is kept.
const (
	soloLife     = 90 * 24 * time.Hour
	practiceLife = 24 * time.Hour
)

// MakeSolo turns a new room into one for its founder alone, who is ready, so
// that the race begins as they connect.
func (r *Room) MakeSolo(format match.Format, now time.Time) {
	r.Format = format
	r.Settings.Seats, r.Settings.Locked = 1, true
	r.Members[0].beReady(now)
}

func (r *Room) solo() bool { return r.Format.Mode != match.Open }

// raceLength returns how long the next race may last.
func (r *Room) raceLength() time.Duration {
	switch mode := r.Format.Mode; {
	case mode.Timed():
		return r.Settings.TimeLimit
	case mode == match.Solo:
		return soloLife
	default:
		return practiceLife
	}
}

// Unfinished reports whether the room has a race that can still be played.
func (r *Room) Unfinished(now time.Time) bool { return r.midRace() && now.Before(r.Race.EndsAt) }

// CheckViewer reports why someone may not connect at all, even to watch.
func (r *Room) CheckViewer(playerID string) error {
	if r.Format.Day != "" && playerID != r.HostID {
		return refusal.New(refusal.Forbidden, "A daily attempt cannot be watched.")
	}
	return nil
}

// checkSoloSettings lets a solo player choose their next deal, and nothing else.
func (r *Room) checkSoloSettings(s Settings) error {
	allowed := r.Settings
	if r.Format.Mode == match.Solo {
		allowed.Game, allowed.Difficulty, allowed.Deal = s.Game, s.Difficulty, s.Deal
	}
	if r.solo() && s != allowed {
		return refusal.New(refusal.BadRequest, "That cannot be changed in a room for one.")
	}
	return nil
}

// checkAnotherRace reports why the room cannot start a race now.
func (r *Room) checkAnotherRace() error {
	if r.Format.Mode == match.Daily {
		return refusal.New(refusal.WrongPhase, "The daily deal gives one attempt.")
	}
	return r.checkBetweenRaces()
}
