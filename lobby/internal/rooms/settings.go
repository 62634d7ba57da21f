package rooms

import (
	"cmp"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/match"
)

const (
	maxSeats        = 100
	minTimeLimit    = 30 * time.Second
	maxTimeLimit    = 30 * time.Minute
	minFinishWindow = 10 * time.Second
	maxFirstTo      = 25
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
	HostStarts bool              `json:"hostStarts,omitzero"` // no race starts by itself
	Chat       ChatMode          `json:"chat,omitzero"`       // empty for on
	// FinishWindow is how long a race goes on after its first clear; zero for the default.
	FinishWindow time.Duration `json:"finishWindow,omitzero"`
}

// SetFinishWindow chooses the finish window. It is checked only here, so that lowering
// the time limit below an earlier choice, or below the default, is not an error.
func (s *Settings) SetFinishWindow(window time.Duration) error {
	if window < minFinishWindow || window > s.TimeLimit {
		return refusal.New(refusal.BadRequest, "The finish window is from %.0f seconds to the time limit of %.0f, not %.0f.",
			minFinishWindow.Seconds(), s.TimeLimit.Seconds(), window.Seconds())
	}
	if window != s.EffectiveFinishWindow() {
		s.FinishWindow = window
	}
	return nil
}

// EffectiveFinishWindow returns the finish window of the next race.
func (s Settings) EffectiveFinishWindow() time.Duration {
	return min(cmp.Or(s.FinishWindow, match.DefaultFinishWindow), s.TimeLimit)
}

// sameRace reports whether someone who is ready under s has also agreed to a race under other.
func (s Settings) sameRace(other Settings) bool {
	return s.Game == other.Game && s.Difficulty == other.Difficulty && s.Deal == other.Deal &&
		s.Rated == other.Rated && s.TimeLimit == other.TimeLimit && s.FinishWindow == other.FinishWindow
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

// Configure replaces the settings. During a race only the title, the lock, the chat and
// who starts can change. Nobody stays ready for a race they did not agree to.
func (r *Room) Configure(hostID string, s Settings) error {
	if err := cmp.Or(r.CheckHost(hostID), r.checkUnplanned()); err != nil {
		return err
	}
	if err := s.check(); err != nil {
		return err
	}
	if err := r.checkSoloSettings(s); err != nil {
		return err
	}
	old := r.Settings
	if s.Title != old.Title && !r.InCharge(hostID) {
		return refusal.New(refusal.NotHost, "Only the room's owner can change its title.")
	}
	old.Title, old.Locked, old.HostStarts, old.Chat = s.Title, s.Locked, s.HostStarts, s.Chat
	if err := r.checkBetweenRaces(); err != nil && s != old {
		return err
	}
	if seated := r.count(func(m Member) bool { return m.Seated && m.Bot == "" && m.Online() }); s.Seats < seated {
		return refusal.New(refusal.BadRequest, "%d people are seated, so the room needs at least that many seats.", seated)
	}
	if !s.sameRace(old) {
		r.clearReadiness()
	}
	if s.FirstTo != old.FirstTo {
		r.Series = Series{}
	}
	r.Settings = s
	r.fitStartDelays()
	for r.seatsTaken() > s.Seats {
		r.vacateSeat(func(m Member) bool { return !m.Online() })
	}
	return nil
}
