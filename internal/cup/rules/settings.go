package rules

import (
	"slices"
	"strings"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// Pace is how a cup's rounds are run.
type Pace string

// The paces.
const (
	Live    Pace = "live"    // everyone at once, in one room
	Anytime Pace = "anytime" // each when they like, on sealed deals
)

// Format is how a cup is won.
type Format string

// The formats.
const (
	Points   Format = "points"
	Knockout Format = "knockout"
)

// MaxTeams is the most teams that a cup can have.
const MaxTeams = 8

const (
	maxRounds          = 20
	maxLiveEntrants    = 100
	maxAnytimeEntrants = 1000

	minBreak, maxBreak         = time.Second, time.Hour
	minTimeLimit, maxTimeLimit = 30 * time.Second, 30 * time.Minute

	day       = 24 * time.Hour
	maxNotice = 366 * day // from now to the start
	maxLength = 90 * day
	// clockSlack lets "now" be by a client's clock, or be the minute that a form shows.
	clockSlack = 5 * time.Minute
)

// Terms is what one round is played on.
type Terms struct {
	Game       string            `json:"game"`
	Difficulty solver.Difficulty `json:"difficulty"`
}

// Settings are what an organiser chooses.
type Settings struct {
	Title       string        `json:"title"`
	Description string        `json:"description,omitzero"`
	Pace        Pace          `json:"pace"`
	Format      Format        `json:"format"`
	Public      bool          `json:"public,omitzero"`
	Rounds      []Terms       `json:"rounds"`
	Seats       int           `json:"seats"` // the most entrants
	TimeLimit   time.Duration `json:"timeLimit"`

	StartsAt time.Time `json:"startsAt,omitzero"` // zero for a live cup that its host starts
	EndsAt   time.Time `json:"endsAt,omitzero"`   // of an any-time cup
	Repeat   Repeat    `json:"repeat,omitzero"`
	TimeZone string    `json:"timeZone,omitzero"`

	Teams        []string `json:"teams,omitzero"`
	BalanceTeams bool     `json:"balanceTeams,omitzero"` // by rating; otherwise entrants choose

	// These are for a live cup.
	Break        time.Duration `json:"break,omitzero"`
	FinishWindow time.Duration `json:"finishWindow,omitzero"` // zero for a room's default
	HostStarts   bool          `json:"hostStarts,omitzero"`
	Rated        bool          `json:"rated,omitzero"`
}

// DefaultSettings returns those of a new cup, which still needs a title and rounds.
func DefaultSettings(pace Pace) Settings {
	return Settings{Pace: pace, Format: Points, Seats: pace.maxEntrants(), TimeLimit: 5 * time.Minute, Break: 20 * time.Second}
}

func (p Pace) maxEntrants() int {
	if p == Live {
		return maxLiveEntrants
	}
	return maxAnytimeEntrants
}

func invalid(format string, args ...any) error {
	return refusal.New(refusal.BadRequest, format, args...)
}

// Check refuses settings that no cup can be made with at that time.
func (s Settings) Check(now time.Time) error {
	for _, err := range []error{s.checkKind(), s.checkRounds(), s.checkSizes(), s.checkTeams(), s.checkDates(now), s.checkRepeat()} {
		if err != nil {
			return err
		}
	}
	return nil
}

func (s Settings) checkKind() error {
	switch {
	case s.Title == "":
		return invalid(`A cup needs a "title".`)
	case s.Pace != Live && s.Pace != Anytime:
		return invalid(`A cup's "pace" is "live" or "anytime", not %.40q.`, s.Pace)
	case s.Format != Points && s.Format != Knockout:
		return invalid(`A cup's "format" is "points" or "knockout", not %.40q.`, s.Format)
	case s.Pace == Live:
		return nil
	case s.Format == Knockout:
		return invalid("Only a live cup can be a knockout.")
	case s.Rated:
		return invalid("An any-time cup cannot be rated.")
	case s.HostStarts:
		return invalid("An any-time cup has no host to start its rounds.")
	}
	return nil
}

func (s Settings) checkRounds() error {
	if len(s.Rounds) < 1 || len(s.Rounds) > maxRounds {
		return invalid("A cup has 1 to %d rounds, not %d.", maxRounds, len(s.Rounds))
	}
	for i, terms := range s.Rounds {
		if _, err := engine.GameByID(terms.Game); err != nil {
			return invalid("Round %d: %v", i+1, err)
		}
		if _, err := solver.ParseDifficulty(string(terms.Difficulty)); err != nil {
			return invalid("Round %d: %v", i+1, err)
		}
	}
	return nil
}

func (s Settings) checkSizes() error {
	switch {
	case s.Seats < 1 || s.Seats > s.Pace.maxEntrants():
		return invalid("A cup at this pace has 1 to %d seats, not %d.", s.Pace.maxEntrants(), s.Seats)
	case s.TimeLimit < minTimeLimit || s.TimeLimit > maxTimeLimit:
		return invalid("The time limit is %.0f to %.0f seconds, not %.0f.", minTimeLimit.Seconds(), maxTimeLimit.Seconds(), s.TimeLimit.Seconds())
	case s.Break < minBreak || s.Break > maxBreak:
		return invalid("The break between rounds is %.0f to %.0f seconds, not %.0f.", minBreak.Seconds(), maxBreak.Seconds(), s.Break.Seconds())
	}
	return nil
}

// CheckTeamCount refuses a number of teams that no cup can have.
func CheckTeamCount(count int) error {
	if count != 0 && (count < 2 || count > MaxTeams) {
		return invalid("A cup has 2 to %d teams, or none, not %d.", MaxTeams, count)
	}
	return nil
}

func (s Settings) checkTeams() error {
	if err := CheckTeamCount(len(s.Teams)); err != nil {
		return err
	}
	if len(s.Teams) > 0 && s.Format == Knockout {
		return invalid("A knockout cannot have teams.")
	}
	for i, name := range s.Teams {
		if name == "" {
			return invalid("Team %d needs a name.", i+1)
		}
		if s.TeamNamed(name) != i {
			return invalid("Two teams are called %q.", name)
		}
	}
	return nil
}

// TeamNamed returns the index of the team with a name, in any case, or -1.
func (s Settings) TeamNamed(name string) int {
	return slices.IndexFunc(s.Teams, func(team string) bool { return strings.EqualFold(team, strings.TrimSpace(name)) })
}

func (s Settings) checkDates(now time.Time) error {
	switch {
	case !s.StartsAt.IsZero() && s.StartsAt.Before(now.Add(-clockSlack)):
		return invalid("The start, %s, is in the past.", s.spell(s.StartsAt))
	case s.StartsAt.After(now.Add(maxNotice)):
		return invalid("The start, %s, is more than a year away.", s.spell(s.StartsAt))
	case s.Pace == Live && !s.EndsAt.IsZero():
		return invalid(`A live cup ends with its last round, so it takes no "endsAt".`)
	case s.Pace == Live:
		return nil
	case !s.EndsAt.After(s.StartsAt):
		return invalid("The end, %s, must be after the start, %s.", s.spell(s.EndsAt), s.spell(s.StartsAt))
	case !s.EndsAt.After(now):
		return invalid("The end, %s, is in the past.", s.spell(s.EndsAt))
	case s.EndsAt.Sub(s.StartsAt) > maxLength:
		return invalid("An any-time cup lasts at most %d days.", maxLength/day)
	}
	return nil
}

func (s Settings) spell(t time.Time) string {
	return t.In(s.Zone()).Format("2 January 2006 at 15:04 MST")
}
