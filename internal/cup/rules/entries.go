package rules

import (
	"cmp"
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/stats/points"
)

// Entry is one player's part in a cup.
type Entry struct {
	PlayerID     string `json:"id"`
	Team         int    `json:"team,omitzero"`   // an index in the settings' teams
	Rating       int64  `json:"rating,omitzero"` // as they entered, for balancing teams
	Disqualified bool   `json:"disqualified,omitzero"`
	Deleted      bool   `json:"deleted,omitzero"` // the row stays, with no name, as in a race's result

	Done     RoundSet  `json:"done,omitzero"`     // the rounds that they have finished
	Attempts []Attempt `json:"attempts,omitzero"` // those under way. Clones share it, so it is replaced whole

	// These are copied from the table, so that lists and seasons need not count it.
	OutAfter int          `json:"outAfter,omitzero"` // the round that put them out of a knockout
	Place    int          `json:"place,omitzero"`    // once the cup has finished
	Total    points.Total `json:"total,omitzero"`    // likewise
}

// RoundSet is a set of rounds' numbers.
type RoundSet uint32

// Has reports whether round n is in the set.
func (s RoundSet) Has(n int) bool { return s&(1<<n) != 0 }

func (s RoundSet) with(n int) RoundSet { return s | 1<<n }

func (e Entry) raced() bool { return e.Done != 0 || len(e.Attempts) > 0 }

// Entry returns a player's entry, or nil.
func (c *Cup) Entry(playerID string) *Entry {
	for i := range c.Entries {
		if c.Entries[i].PlayerID == playerID {
			return &c.Entries[i]
		}
	}
	return nil
}

// CheckOpen reports why nobody new can enter at that time.
func (c *Cup) CheckOpen(now time.Time) error {
	if err := c.checkNotOver(); err != nil {
		return err
	}
	switch {
	case c.Duel:
		return refusal.New(refusal.Forbidden, "This duel is between two other players.")
	case c.timeIsUp(now):
		return wrongPhase("This cup has finished.")
	case c.Closed:
		return wrongPhase("The organiser has closed entries.")
	case c.Settings.Format == Knockout && c.Raced():
		return wrongPhase("A knockout takes no entries once its first round has begun.")
	case c.lastRoundBegun():
		return wrongPhase("The last round has begun, so there is nothing left to enter.")
	case len(c.Entries) >= c.Settings.Seats:
		return wrongPhase("This cup is full: it takes %d entrants.", c.Settings.Seats)
	}
	return nil
}

// Enter adds a player, unless they are in already.
func (c *Cup) Enter(playerID string, rating int64, now time.Time) error {
	if c.Entry(playerID) != nil {
		return nil
	}
	if err := c.CheckOpen(now); err != nil {
		return err
	}
	c.add(Entry{PlayerID: playerID, Rating: rating})
	return nil
}

func (c *Cup) add(e Entry) {
	e.Team = c.weakestTeam(c.Entries)
	c.Entries = append(c.Entries, e)
	c.balance()
}

// Withdraw takes out a player who has not raced, if they are in.
func (c *Cup) Withdraw(playerID string) error {
	e := c.Entry(playerID)
	if e == nil {
		return nil
	}
	if err := c.checkNotOver(); err != nil {
		return err
	}
	switch {
	case c.Duel:
		return wrongPhase("A duel is declined by cancelling it.")
	case e.raced():
		return wrongPhase("You have raced in this cup, so your row stays in its table.")
	case e.Disqualified:
		return wrongPhase("You have been disqualified from this cup.")
	}
	c.remove(playerID)
	return nil
}

func (c *Cup) remove(playerID string) {
	c.Entries = slices.DeleteFunc(c.Entries, func(e Entry) bool { return e.PlayerID == playerID })
	c.balance()
}

// ChooseTeam puts an entrant in the team with that index.
func (c *Cup) ChooseTeam(playerID string, team int) error {
	switch e := c.Entry(playerID); {
	case len(c.Settings.Teams) == 0:
		return invalid("This cup has no teams.")
	case team < 0 || team >= len(c.Settings.Teams):
		return invalid("This cup's teams are %q, numbered from 0.", c.Settings.Teams)
	case c.Settings.BalanceTeams:
		return wrongPhase("This cup's teams are balanced by rating, so nobody chooses.")
	case e.Team == team:
		return nil
	case e.raced() || c.Over():
		return wrongPhase("A team is fixed once you have raced for it, or the cup is over.")
	default:
		e.Team = team
		return nil
	}
}

// weakestTeam returns the team with the fewest of members, and among those the lowest ratings.
func (c *Cup) weakestTeam(members []Entry) int {
	var sizes, ratings [MaxTeams]int64
	for _, e := range members {
		sizes[e.Team]++
		ratings[e.Team] += e.Rating
	}
	weakest := 0
	for team := range c.Settings.Teams {
		if cmp.Or(cmp.Compare(sizes[team], sizes[weakest]), cmp.Compare(ratings[team], ratings[weakest])) < 0 {
			weakest = team
		}
	}
	return weakest
}

// balance deals balanced teams afresh, the strongest player first, until someone has raced.
func (c *Cup) balance() {
	if !c.Settings.BalanceTeams || c.Raced() {
		return
	}
	dealt := slices.Clone(c.Entries)
	slices.SortStableFunc(dealt, func(a, b Entry) int { return cmp.Compare(b.Rating, a.Rating) })
	teams := make(map[string]int, len(dealt))
	for i := range dealt {
		dealt[i].Team = c.weakestTeam(dealt[:i])
		teams[dealt[i].PlayerID] = dealt[i].Team
	}
	for i, e := range c.Entries {
		c.Entries[i].Team = teams[e.PlayerID]
	}
}

// Forget takes a deleted player out of the cup, but for the runs that others' points depend on.
// If it was theirs it loses its description and stops repeating, and is cancelled if nobody has raced.
func (c *Cup) Forget(playerID string, now time.Time) {
	organised := c.OrganiserID == playerID
	if organised {
		c.OrganiserID, c.Settings.Description, c.Settings.Repeat = "", "", ""
	}
	e := c.Entry(playerID)
	if !c.Over() && (organised && !c.Raced() || c.Duel && e != nil && !e.raced()) {
		c.cancel("", now)
	}
	switch {
	case e == nil:
	case e.raced():
		e.Deleted, e.Rating = true, 0
	default:
		c.remove(playerID)
	}
}

// HasRaced reports whether a player has raced in the cup, or begun an attempt.
func (c *Cup) HasRaced(playerID string) bool {
	e := c.Entry(playerID)
	return e != nil && e.raced()
}

// Rival returns a duel's other player, or "" if they have deleted themselves.
func (c *Cup) Rival(playerID string) string {
	for _, e := range c.Entries {
		if e.PlayerID != playerID && !e.Deleted {
			return e.PlayerID
		}
	}
	return ""
}
