package rules

import (
	"strconv"
	"strings"
	"time"
)

// Repeat is how often a cup comes round again. The zero Repeat is never.
type Repeat string

// The ways to repeat.
const (
	Daily  Repeat = "daily"
	Weekly Repeat = "weekly"
)

// maxUnraced is how many cups in a row nobody races before their series stops.
const maxUnraced = 3

// days returns the period, which is a week for a cup that does not repeat.
func (r Repeat) days() int {
	if r == Daily {
		return 1
	}
	return 7
}

func (s Settings) checkRepeat() error {
	switch {
	case s.Repeat == "":
		return nil
	case s.Repeat != Daily && s.Repeat != Weekly:
		return invalid(`A cup repeats "daily" or "weekly", not %.40q.`, s.Repeat)
	case s.StartsAt.IsZero():
		return invalid(`A cup that repeats needs a "startsAt".`)
	case s.EndsAt.After(s.DefaultEnd().Add(time.Hour)): // a period can lose an hour to a change of clocks
		return invalid("A cup that repeats %s must end by the start of the next.", s.Repeat)
	}
	return nil
}

// Zone returns the cup's time zone, which is UTC unless it has one.
func (s Settings) Zone() *time.Location {
	if zone, err := time.LoadLocation(s.TimeZone); err == nil {
		return zone
	}
	return time.UTC
}

// DefaultEnd returns when an any-time cup ends unless its organiser says: as the next would start.
func (s Settings) DefaultEnd() time.Time { return daysLater(s.StartsAt, s.Repeat.days(), s.Zone()) }

// daysLater returns the same local time as t, so many days on.
func daysLater(t time.Time, days int, zone *time.Location) time.Time {
	if t.IsZero() {
		return t
	}
	_, offset := t.In(zone).Zone()
	later, _ := AtLocalTime(t.UTC().Add(time.Duration(offset)*time.Second).AddDate(0, 0, days), zone)
	return later
}

// AtLocalTime returns when a zone's clocks show what wall shows in UTC. As in iCalendar, a time that
// they show twice is the first, and one that they skip is read as if they had not yet changed.
func AtLocalTime(wall time.Time, zone *time.Location) (t time.Time, exists bool) {
	offsetAt := func(t time.Time) time.Duration {
		_, offset := t.In(zone).Zone()
		return time.Duration(offset) * time.Second
	}
	before, after := offsetAt(wall.Add(-day)), offsetAt(wall.Add(day))
	for _, offset := range []time.Duration{before, after} {
		if t := wall.Add(-offset); offsetAt(t) == offset {
			return t, true
		}
	}
	return wall.Add(-before), false
}

// Series is a cup's place among those that repeat it.
type Series struct {
	// StartsAt and EndsAt are the times that the organiser last chose. Every later cup is reckoned
	// from them, so that one moved by a change of clocks does not move the rest.
	StartsAt time.Time `json:"startsAt,omitzero"`
	EndsAt   time.Time `json:"endsAt,omitzero"`
	Unraced  int       `json:"unraced,omitzero"` // cups in a row before this one
	HasNext  bool      `json:"hasNext,omitzero"` // the next cup has been made
}

// IDInSeries returns the id of a series' cup number n, from 1. The first has the series' own.
func IDInSeries(seriesID string, n int) string {
	if n == 1 {
		return seriesID
	}
	return seriesID + "-" + strconv.Itoa(n)
}

// SeriesID returns the id of the first cup of c's series, which may be c.
func (c *Cup) SeriesID() string {
	id, _, _ := strings.Cut(c.ID, "-")
	return id
}

// Number returns c's place in its series, from 1.
func (c *Cup) Number() int {
	_, suffix, _ := strings.Cut(c.ID, "-")
	if n, err := strconv.Atoi(suffix); err == nil {
		return n
	}
	return 1
}

// InSeries reports whether c repeats, or is a repeat.
func (c *Cup) InSeries() bool { return c.Settings.Repeat != "" || c.Number() > 1 || c.Series.HasNext }

// NextID returns the id that the cup after c has, or will have.
func (c *Cup) NextID() string { return IDInSeries(c.SeriesID(), c.Number()+1) }

// NeedsNext reports whether the cup that follows c is due to be made.
func (c *Cup) NeedsNext() bool { return c.Over() && c.Settings.Repeat != "" && !c.Series.HasNext }

// unraced returns how many cups in a row nobody has raced, up to c. One that was cancelled is not counted.
func (c *Cup) unraced() int {
	switch {
	case c.Cancelled:
		return c.Series.Unraced
	case c.Raced():
		return 0
	}
	return c.Series.Unraced + 1
}

// Next returns the cup that follows c. It passes over any date that has been missed by now.
func (c *Cup) Next(now time.Time) Cup {
	s, zone := c.Clone().Settings, c.Settings.Zone()
	missed := func() bool {
		if s.Pace == Live {
			return !s.StartsAt.After(now)
		}
		return !s.EndsAt.After(now)
	}
	for days := s.Repeat.days(); !s.StartsAt.After(c.Settings.StartsAt) || missed(); days += s.Repeat.days() {
		s.StartsAt, s.EndsAt = daysLater(c.Series.StartsAt, days, zone), daysLater(c.Series.EndsAt, days, zone)
	}
	next := New(c.NextID(), c.OrganiserID, s, now)
	next.Series = Series{StartsAt: c.Series.StartsAt, EndsAt: c.Series.EndsAt, Unraced: c.unraced()}
	next.Hidden = c.Hidden
	return next
}

// NoteNext records that the next cup has been made, and tells c's entrants. An organiser who skipped c knows already.
func (c *Cup) NoteNext() {
	if c.Series.HasNext {
		return
	}
	c.Series.HasNext = true
	var byID string
	if c.Cancelled {
		byID = c.OrganiserID
	}
	c.announce(NewsNext, byID)
}
