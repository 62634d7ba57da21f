package rules

import (
	"cmp"
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// CheckOrganiser refuses anyone but the organiser. Neither player of a duel has a say over the other.
func (c *Cup) CheckOrganiser(playerID string) error {
	switch {
	case c.OrganiserID != playerID:
		return refusal.New(refusal.Forbidden, "Only the cup's organiser can do that.")
	case c.Duel:
		return refusal.New(refusal.Forbidden, "A duel's terms are fixed.")
	}
	return nil
}

// CheckEditable refuses a change of settings once the cup has started.
func (c *Cup) CheckEditable(now time.Time) error {
	if err := c.checkNotOver(); err != nil {
		return err
	}
	if c.State(now) != Scheduled {
		return wrongPhase("This cup has started, so its settings are fixed.")
	}
	return nil
}

// Edit replaces the settings, before the start. New times are also those of the rest of the series.
func (c *Cup) Edit(s Settings, now time.Time) error {
	old := c.Settings
	moved := !s.StartsAt.Equal(old.StartsAt)
	asOf := now
	if !moved && !s.StartsAt.IsZero() && s.StartsAt.Before(now) {
		asOf = s.StartsAt // a host who is late need not move the start to change something else
	}
	if err := cmp.Or(c.CheckEditable(now), s.Check(asOf)); err != nil {
		return err
	}
	switch {
	case s.Pace != old.Pace:
		return invalid("A cup's pace cannot be changed.")
	case s.Seats < len(c.Entries):
		return invalid("%d people have entered, so the cup needs at least that many seats.", len(c.Entries))
	}
	c.Settings = s
	if !slices.Equal(s.Rounds, old.Rounds) {
		c.Rounds = make([]Round, len(s.Rounds))
	}
	if moved || !s.EndsAt.Equal(old.EndsAt) {
		c.Series.StartsAt, c.Series.EndsAt = s.StartsAt, s.EndsAt
	}
	if moved {
		c.announce(NewsMoved, c.OrganiserID)
	}
	for i, e := range c.Entries {
		if len(old.Teams) == 0 || e.Team >= len(s.Teams) {
			c.Entries[i].Team = c.weakestTeam(c.Entries[:i])
		}
	}
	c.balance()
	return nil
}

// Cancel calls off a cup that nobody has raced, and ends its series unless told to keep repeating.
// A player who was challenged to a duel may decline it until they have begun. It is idempotent.
func (c *Cup) Cancel(playerID string, keepRepeating bool, now time.Time) error {
	e := c.Entry(playerID)
	declining := c.Duel && e != nil && playerID != c.OrganiserID
	switch {
	case !declining && playerID != c.OrganiserID:
		return refusal.New(refusal.Forbidden, "Only the cup's organiser can cancel it.")
	case c.Cancelled:
		return nil
	case c.Over():
		return c.checkNotOver()
	case declining && e.raced(), !declining && c.Raced():
		return wrongPhase("Racing has begun, so the cup can no longer be cancelled.")
	}
	if !keepRepeating {
		c.Settings.Repeat = ""
	}
	c.cancel(playerID, now)
	return nil
}

func (c *Cup) cancel(byID string, now time.Time) {
	c.Cancelled, c.EndedAt = true, now
	c.announce(NewsCancelled, byID)
}

// Close closes entries, or opens them again.
func (c *Cup) Close(closed bool) error {
	if err := c.checkNotOver(); err != nil {
		return err
	}
	c.Closed = closed
	return nil
}

// Void stops round n from counting, or from being played if it has not begun, or undoes that.
func (c *Cup) Void(n int, void bool) error {
	if err := c.checkRound(n); err != nil {
		return err
	}
	others := slices.Delete(slices.Clone(c.Rounds), n-1, n)
	if void && !c.Raced() && !slices.ContainsFunc(others, func(r Round) bool { return !r.Void }) {
		return wrongPhase("That would leave no round to race. Cancel the cup instead.")
	}
	c.Rounds[n-1].Void = void
	return nil
}

// Disqualify stops an entrant from racing and their runs from counting, or undoes that.
func (c *Cup) Disqualify(playerID string, disqualified bool) error {
	e := c.Entry(playerID)
	if e == nil {
		return refusal.New(refusal.NotFound, "That player has not entered this cup.")
	}
	e.Disqualified = disqualified
	return nil
}
