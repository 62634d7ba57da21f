package rooms

import (
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

const (
	maxSeats     = 100
	minTimeLimit = 30 * time.Second
	maxTimeLimit = 30 * time.Minute
	maxFirstTo   = 25
)

// Settings are what a host chooses.
type Settings struct {
	Game       string            `json:"game"`
	Title      string            `json:"title,omitzero"`
	Public     bool              `json:"public,omitzero"`
	Seats      int               `json:"seats"`
	Difficulty solver.Difficulty `json:"difficulty"`
	TimeLimit  time.Duration     `json:"timeLimit"`
	Rated      bool              `json:"rated,omitzero"`
	Deal       Deal              `json:"deal,omitzero"`    // for the next race; zero lets the server pick
	FirstTo    int               `json:"firstTo,omitzero"` // zero for an open-ended series
	Locked     bool              `json:"locked,omitzero"`
}

// Deal is a deal that the solver has judged.
type Deal struct {
	Code       string            `json:"code"`
	Difficulty solver.Difficulty `json:"difficulty,omitzero"` // empty unless it is proved winnable
	Lost       bool              `json:"lost,omitzero"`       // it is proved that it cannot be cleared
}

// DefaultSettings returns those of a new room. Public rooms are rated.
func DefaultSettings(game string, public bool) Settings {
	return Settings{
		Game:       game,
		Public:     public,
		Rated:      public,
		Seats:      8,
		Difficulty: solver.Medium,
		TimeLimit:  5 * time.Minute,
	}
}

func (s Settings) check() error {
	if _, err := engine.GameByID(s.Game); err != nil {
		return refusal.New(refusal.BadRequest, "%v", err)
	}
	if _, err := solver.ParseDifficulty(string(s.Difficulty)); err != nil {
		return refusal.New(refusal.BadRequest, "%v", err)
	}
	switch {
	case s.Seats < 1 || s.Seats > maxSeats:
		return refusal.New(refusal.BadRequest, "A room has 1 to %d seats, not %d.", maxSeats, s.Seats)
	case s.TimeLimit < minTimeLimit || s.TimeLimit > maxTimeLimit:
		return refusal.New(refusal.BadRequest, "The time limit is %.0f to %.0f seconds, not %.0f.",
			minTimeLimit.Seconds(), maxTimeLimit.Seconds(), s.TimeLimit.Seconds())
	case s.FirstTo < 0 || s.FirstTo > maxFirstTo:
		return refusal.New(refusal.BadRequest, "A series is to at most %d wins (0 for no end), not %d.", maxFirstTo, s.FirstTo)
	}
	return nil
}

// Configure replaces the settings. During a race only the title and the lock
// can change. Nobody stays ready for a race they did not agree to.
func (r *Room) Configure(hostID string, s Settings) error {
	if err := r.CheckHost(hostID); err != nil {
		return err
	}
	if err := s.check(); err != nil {
		return err
	}
	if err := r.checkSoloSettings(s); err != nil {
		return err
	}
	old := r.Settings
	old.Title, old.Locked = s.Title, s.Locked
	if err := r.checkBetweenRaces(); err != nil && s != old {
		return err
	}
	if seated := r.count(func(m Member) bool { return m.Seated && m.Bot == "" && m.Online() }); s.Seats < seated {
		return refusal.New(refusal.BadRequest, "%d people are seated, so the room needs at least that many seats.", seated)
	}
	if s.Game != old.Game || s.Difficulty != old.Difficulty || s.Deal != old.Deal || s.Rated != old.Rated || s.TimeLimit != old.TimeLimit {
		r.clearReadiness()
	}
	if s.FirstTo != old.FirstTo {
		r.Series = Series{}
	}
	r.Settings = s
	for r.seatsTaken() > s.Seats {
		r.vacateSeat(func(m Member) bool { return !m.Online() })
	}
	return nil
}
