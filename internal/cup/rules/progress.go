package rules

import (
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

const (
	// A live cup that waits for its host ends after so long: from when it was made if it has
	// no start, and otherwise from its start or its latest round.
	undatedPatience = 30 * day
	hostPatience    = 12 * time.Hour
	// countingTime is how long an any-time cup waits, after its end, for the attempts that were cut short.
	countingTime = 30 * time.Second
)

// Attempt is a player's one try at a round of an any-time cup.
type Attempt struct {
	Round    int    `json:"round"`
	RaceID   string `json:"raceId"`
	RoomCode string `json:"roomCode"`
}

// lastBegun returns the latest round that a live cup has begun or passed, or 0.
func (c *Cup) lastBegun() int {
	for i, r := range slices.Backward(c.Rounds) {
		if !r.BeganAt.IsZero() {
			return i + 1
		}
	}
	return 0
}

// racing reports whether a live round is under way.
func (c *Cup) racing() bool {
	n := c.lastBegun()
	return n > 0 && c.Rounds[n-1].EndedAt.IsZero()
}

// lastRoundBegun reports whether a live cup has started and has no round left to begin.
func (c *Cup) lastRoundBegun() bool {
	n := c.lastBegun()
	return n > 0 && !slices.ContainsFunc(c.Rounds[n:], func(r Round) bool { return !r.Void })
}

// Upcoming returns the round that a live cup is running or is to run next, or 0 if there is none, and when
// it is due. The time is zero if the host starts it.
func (c *Cup) Upcoming() (n int, due time.Time) {
	last := c.lastBegun()
	switch {
	case c.Settings.Pace != Live || c.Over():
		return 0, due
	case c.racing():
		return last, c.Rounds[last-1].BeganAt
	case c.Settings.HostStarts:
	case last == 0:
		due = c.Settings.StartsAt
	default:
		due = c.Rounds[last-1].EndedAt.Add(c.Settings.Break)
	}
	for n = last + 1; n <= len(c.Rounds); n++ {
		if !c.Rounds[n-1].Void {
			return n, due
		}
	}
	return 0, time.Time{}
}

// Begin records that a live cup's room has begun round n, or has passed it if there is
// no race. It reports whether that is news.
func (c *Cup) Begin(n int, raceID string, at time.Time) bool {
	if c.Over() || c.checkRound(n) != nil || !c.Rounds[n-1].BeganAt.IsZero() {
		return false
	}
	r := &c.Rounds[n-1]
	r.RaceID, r.BeganAt = raceID, at
	if raceID == "" {
		r.EndedAt = at
	}
	return true
}

// CheckAttempt reports why a player cannot attempt round n at that time. It does not ask whether they can enter.
func (c *Cup) CheckAttempt(playerID string, n int, now time.Time) error {
	if err := c.checkRound(n); err != nil {
		return err
	}
	if err := c.checkNotOver(); err != nil {
		return err
	}
	switch e := c.Entry(playerID); {
	case c.Settings.Pace != Anytime:
		return wrongPhase("This cup is raced live, in its room.")
	case now.Before(c.Settings.StartsAt):
		return wrongPhase("This cup opens on %s.", c.Settings.spell(c.Settings.StartsAt))
	case c.timeIsUp(now):
		return wrongPhase("This cup has finished.")
	case c.Rounds[n-1].Void:
		return wrongPhase("The organiser has voided this round.")
	case e != nil && e.Disqualified:
		return refusal.New(refusal.Forbidden, "You have been disqualified from this cup.")
	}
	return nil
}

// NoteAttempt records that an entrant's attempt is under way, and reports whether that is news.
func (c *Cup) NoteAttempt(playerID string, a Attempt) bool {
	e := c.Entry(playerID)
	if e == nil || e.Done.Has(a.Round) || slices.ContainsFunc(e.Attempts, func(b Attempt) bool { return b.Round == a.Round }) {
		return false
	}
	e.Attempts = append(slices.Clip(e.Attempts), a)
	return true
}

// NoteRuns records that a race of round n ended at that time, and that its runs are now among the round's.
// Whoever raced is an entrant, even if they had withdrawn.
func (c *Cup) NoteRuns(n int, raceID string, runs []Run, version int64, endedAt time.Time) {
	r := &c.Rounds[n-1]
	r.RunsVersion = version
	if c.Settings.Pace == Live {
		c.Begin(n, raceID, endedAt)
		r.RaceID, r.EndedAt = raceID, endedAt
	}
	for _, run := range runs {
		if c.Entry(run.PlayerID) == nil {
			c.add(Entry{PlayerID: run.PlayerID})
		}
		e := c.Entry(run.PlayerID)
		e.Done = e.Done.with(n)
		e.Attempts = slices.DeleteFunc(slices.Clone(e.Attempts), func(a Attempt) bool { return a.Round == n })
		if len(e.Attempts) == 0 {
			e.Attempts = nil
		}
	}
}

// RoundsLeft returns how many rounds of an any-time cup a player has yet to finish.
func (c *Cup) RoundsLeft(e Entry) int {
	if c.Settings.Pace != Anytime || c.Over() || e.Disqualified || e.Deleted {
		return 0
	}
	left := 0
	for i, r := range c.Rounds {
		if !r.Void && !e.Done.Has(i+1) {
			left++
		}
	}
	return left
}

// SealedUntil returns when a viewer may see the cards of round n, or the zero time if they may now.
func (c *Cup) SealedUntil(n int, viewerID string, now time.Time) time.Time {
	e := c.Entry(viewerID)
	if c.Settings.Pace != Anytime || c.Over() || c.timeIsUp(now) || e != nil && e.Done.Has(n) {
		return time.Time{}
	}
	return c.Settings.EndsAt
}

func (c *Cup) timeIsUp(now time.Time) bool {
	return c.Settings.Pace == Anytime && !now.Before(c.Settings.EndsAt)
}

func (c *Cup) attemptsUnderWay() bool {
	return slices.ContainsFunc(c.Entries, func(e Entry) bool { return len(e.Attempts) > 0 })
}

// deadline returns when the cup ends if nothing more happens.
func (c *Cup) deadline() time.Time {
	s, last := c.Settings, c.lastBegun()
	switch {
	case s.Pace == Anytime && c.attemptsUnderWay():
		return s.EndsAt.Add(countingTime)
	case s.Pace == Anytime:
		return s.EndsAt
	case c.racing():
		return c.Rounds[last-1].BeganAt.Add(hostPatience) // its race has been lost
	case last > 0:
		return c.Rounds[last-1].EndedAt.Add(hostPatience)
	case s.StartsAt.IsZero():
		return c.CreatedAt.Add(undatedPatience)
	}
	return s.StartsAt.Add(hostPatience)
}

// complete reports whether nothing is left to race.
func (c *Cup) complete() bool {
	if c.Settings.Pace == Anytime {
		nobodyNew := c.Closed || len(c.Entries) >= c.Settings.Seats
		return nobodyNew && c.Raced() && !c.attemptsUnderWay() &&
			!slices.ContainsFunc(c.Entries, func(e Entry) bool { return c.RoundsLeft(e) > 0 })
	}
	if n, _ := c.Upcoming(); n == 0 {
		return true
	}
	if c.Settings.Format != Knockout || c.racing() || !c.Raced() {
		return false
	}
	stillIn := 0
	for _, e := range c.Entries {
		if e.OutAfter == 0 && !e.Disqualified && !e.Deleted {
			stillIn++
		}
	}
	return stillIn <= 1
}

// Advance follows every change, and does whatever is due by now. It calls count if the outcome
// depends on the table. A cup that has finished is counted again.
func (c *Cup) Advance(now time.Time, count func() (Table, error)) error {
	c.remind(now)
	if c.Settings.Format == Knockout && !c.Over() {
		if err := c.copyTable(count); err != nil {
			return err
		}
	}
	if !c.Over() && (c.complete() || !now.Before(c.deadline())) {
		c.finish(now)
	}
	if c.Over() && !c.Cancelled {
		return c.copyTable(count)
	}
	return nil
}

func (c *Cup) finish(now time.Time) {
	c.EndedAt = now
	if c.unraced() >= maxUnraced {
		c.Settings.Repeat = ""
	}
	c.announce(NewsFinished, "")
}

func (c *Cup) copyTable(count func() (Table, error)) error {
	table, err := count()
	for _, s := range table.Standings {
		e := &c.Entries[s.index]
		e.OutAfter = s.OutAfter
		if c.Over() {
			e.Place, e.Total = s.Place, s.Total
		}
	}
	return err
}

// Winners returns the entrants who share first place in a cup that has finished.
func (c *Cup) Winners() []string {
	var ids []string
	for _, e := range c.Entries {
		if e.won() {
			ids = append(ids, e.PlayerID)
		}
	}
	return ids
}

func (e Entry) won() bool { return e.Place == 1 && e.Done != 0 && !e.Disqualified }

// Due reports whether Advance has something to do by now, though nothing has changed.
func (c *Cup) Due(now time.Time) bool { return !c.Over() && !now.Before(c.DueAt()) }

// DueAt returns when Advance next has something to do, or the zero time once the cup is over.
func (c *Cup) DueAt() time.Time {
	if c.Over() {
		return time.Time{}
	}
	for _, r := range c.reminders() {
		if r.at.After(c.AnnouncedTo) {
			return r.at
		}
	}
	return c.deadline()
}
