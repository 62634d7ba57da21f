package rules

import (
	"slices"
	"time"
)

// reminderLead is how long before the start entrants are reminded of it.
const reminderLead = 10 * time.Minute

// NewsKind says what has happened to a cup. Kinds are part of the protocol, as those of inbox items.
type NewsKind string

// The kinds of news.
const (
	NewsDuel      NewsKind = "duel"
	NewsReminder  NewsKind = "cup_reminder"
	NewsStarted   NewsKind = "cup_started"
	NewsMoved     NewsKind = "cup_moved"
	NewsCancelled NewsKind = "cup_cancelled"
	NewsFinished  NewsKind = "cup_finished"
	NewsNext      NewsKind = "cup_next"
)

// News is something to tell everyone in a cup.
type News struct {
	Kind NewsKind `json:"kind"`
	ByID string   `json:"byId,omitzero"` // whoever did it, and so knows
	// After is the last player who has been told. They are told in the order of their ids.
	After string `json:"after,omitzero"`
}

// announce queues news, in place of any of its kind that is still being told.
func (c *Cup) announce(kind NewsKind, byID string) {
	c.News = slices.DeleteFunc(c.News, func(n News) bool { return n.Kind == kind })
	c.News = append(c.News, News{Kind: kind, ByID: byID})
}

type reminder struct {
	kind NewsKind
	at   time.Time
}

// reminders returns the news that the clock brings, in order.
func (c *Cup) reminders() []reminder {
	start := c.Settings.StartsAt
	switch {
	case start.IsZero():
		return nil
	case c.Settings.Pace == Live:
		return []reminder{{NewsReminder, start.Add(-reminderLead)}}
	}
	return []reminder{{NewsReminder, start.Add(-reminderLead)}, {NewsStarted, start}}
}

// remind queues the reminders that have fallen due.
func (c *Cup) remind(now time.Time) {
	for _, r := range c.reminders() {
		if !c.Over() && r.at.After(c.AnnouncedTo) && !r.at.After(now) {
			c.announce(r.kind, "")
			c.AnnouncedTo = r.at
		}
	}
}

// Untold returns the next players, up to limit, who are to hear the oldest news, and whether they are the last.
func (c *Cup) Untold(limit int) (playerIDs []string, last bool) {
	ids := []string{c.OrganiserID}
	for _, e := range c.Entries {
		if !e.Deleted {
			ids = append(ids, e.PlayerID)
		}
	}
	slices.Sort(ids)
	ids = slices.DeleteFunc(slices.Compact(ids), func(id string) bool { return id <= c.News[0].After })
	return ids[:min(len(ids), limit)], len(ids) <= limit
}

// NoteTold records that the players whom Untold returned have heard news, and reports whether that was unknown.
func (c *Cup) NoteTold(news News, playerIDs []string, last bool) bool {
	switch {
	case len(c.News) == 0 || c.News[0] != news:
		return false
	case last:
		c.News = c.News[1:]
	default:
		c.News[0].After = playerIDs[len(playerIDs)-1]
	}
	return true
}
