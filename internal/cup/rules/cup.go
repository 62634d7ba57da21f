// Package rules holds the rules of a cup: its settings, who may enter, when each round is due, how the
// table follows from the runs, and when it comes round again. It is pure. Rounds are numbered from 1.
package rules

import (
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// State is how far a cup, or one of its rounds, has got.
type State string

// The states.
const (
	Scheduled State = "scheduled"
	Running   State = "running"
	Finished  State = "finished"
	Cancelled State = "cancelled" // only a cup
	Skipped   State = "skipped"   // only a round, which nobody raced
)

// Cup is all of a cup but its runs.
type Cup struct {
	ID          string    `json:"id"`
	OrganiserID string    `json:"organiserId,omitzero"` // empty once they have deleted themselves
	RoomCode    string    `json:"roomCode,omitzero"`    // of a live cup
	CreatedAt   time.Time `json:"createdAt"`
	Settings    Settings  `json:"settings"`
	Duel        bool      `json:"duel,omitzero"`
	Series      Series    `json:"series,omitzero"`

	Entries []Entry `json:"entries,omitzero"` // in order of entry
	Rounds  []Round `json:"rounds"`           // one for each of the settings'

	Closed    bool      `json:"closed,omitzero"` // to new entries, by the organiser
	Hidden    bool      `json:"hidden,omitzero"` // by a moderator
	Cancelled bool      `json:"cancelled,omitzero"`
	EndedAt   time.Time `json:"endedAt,omitzero"` // also by being cancelled

	// OrganiserBanned is kept apart from Hidden, so that lifting a ban does not show what a moderator has hidden.
	OrganiserBanned bool `json:"organiserBanned,omitzero"`

	// AnnouncedTo is the time up to which reminders have been given.
	AnnouncedTo time.Time `json:"announcedTo"`
	News        []News    `json:"news,omitzero"` // what entrants are yet to be told, the oldest first
}

// Round is how far one round has got.
type Round struct {
	Void bool `json:"void,omitzero"`
	// RunsVersion identifies the latest state of the round's runs. It is zero while there are none.
	RunsVersion int64 `json:"runsVersion,omitzero"`

	// These are for a live cup. A round that nobody came to has times but no race.
	RaceID  string    `json:"raceId,omitzero"`
	BeganAt time.Time `json:"beganAt,omitzero"`
	EndedAt time.Time `json:"endedAt,omitzero"`
}

// New returns a cup with settings that have been checked.
func New(id, organiserID string, s Settings, now time.Time) Cup {
	return Cup{
		ID:          id,
		OrganiserID: organiserID,
		CreatedAt:   now,
		Settings:    s,
		Series:      Series{StartsAt: s.StartsAt, EndsAt: s.EndsAt},
		Rounds:      make([]Round, len(s.Rounds)),
		AnnouncedTo: now,
	}
}

// NewDuel returns a one-round any-time cup for two players and nobody else.
func NewDuel(id, challengerID, rivalID string, s Settings, now time.Time) Cup {
	c := New(id, challengerID, s, now)
	c.Duel, c.Closed = true, true
	c.Entries = []Entry{{PlayerID: challengerID}, {PlayerID: rivalID}}
	c.announce(NewsDuel, challengerID)
	return c
}

// Clone returns a copy that shares nothing that a method changes.
func (c *Cup) Clone() *Cup {
	clone := *c
	clone.Entries, clone.Rounds, clone.News = slices.Clone(c.Entries), slices.Clone(c.Rounds), slices.Clone(c.News)
	return &clone
}

// Over reports whether the cup is finished or cancelled.
func (c *Cup) Over() bool { return !c.EndedAt.IsZero() }

// State returns the cup's state at a time.
func (c *Cup) State(now time.Time) State {
	s := c.Settings
	switch {
	case c.Cancelled:
		return Cancelled
	case c.Over():
		return Finished
	case c.lastBegun() > 0, !s.StartsAt.IsZero() && !s.HostStarts && !now.Before(s.StartsAt):
		return Running
	}
	return Scheduled
}

// RoundState returns the state of round n at a time.
func (c *Cup) RoundState(n int, now time.Time) State {
	switch r := c.Rounds[n-1]; {
	case c.Settings.Pace == Anytime && !c.Over():
		return c.State(now)
	case r.RunsVersion != 0:
		return Finished
	case c.Over(), !r.EndedAt.IsZero(), n < c.lastBegun():
		return Skipped
	case r.RaceID != "":
		return Running
	}
	return Scheduled
}

// Raced reports whether anyone has raced in the cup, or is doing so.
func (c *Cup) Raced() bool {
	return slices.ContainsFunc(c.Entries, Entry.raced) || c.racing()
}

// Withheld reports whether the cup is kept out of lists, and its organiser's text off the site.
func (c *Cup) Withheld() bool { return c.Hidden || c.OrganiserBanned }

// Listed reports whether the cup belongs in the list of public cups.
func (c *Cup) Listed() bool { return c.Settings.Public && !c.Withheld() && !c.Over() }

// VisibleTo reports whether a profile may show the cup to a viewer, who is empty for a stranger. A private
// cup's id lets anyone enter it, or the next of its series, so it is kept back while there is one to enter.
func (c *Cup) VisibleTo(viewerID string) bool {
	if c.Involves(viewerID) {
		return true
	}
	return !c.Withheld() && !c.Cancelled && (c.Settings.Public || c.Over() && !c.InSeries())
}

// Involves reports whether a player has entered the cup or organises it.
func (c *Cup) Involves(playerID string) bool {
	return playerID != "" && (c.OrganiserID == playerID || c.Entry(playerID) != nil)
}

func (c *Cup) checkRound(n int) error {
	if n < 1 || n > len(c.Rounds) {
		return refusal.New(refusal.NotFound, "This cup has no round %d; its last is round %d.", n, len(c.Rounds))
	}
	return nil
}

func wrongPhase(format string, args ...any) error {
	return refusal.New(refusal.WrongPhase, format, args...)
}

func (c *Cup) checkNotOver() error {
	switch {
	case c.Cancelled:
		return wrongPhase("This cup was cancelled.")
	case c.Over():
		return wrongPhase("This cup has finished.")
	}
	return nil
}
