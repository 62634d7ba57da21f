package rules

import (
	"fmt"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"
)

func repeating(t *testing.T, pace Pace, repeat Repeat, zone, start string) *played {
	t.Helper()
	s := settingsFor(pace, 1)
	s.Repeat, s.TimeZone = repeat, zone
	var err error
	s.StartsAt, err = time.ParseInLocation("2006-01-02 15:04", start, s.Zone())
	ok(t, err)
	if pace == Anytime {
		s.EndsAt = s.DefaultEnd()
	}
	return play(t, s, "")
}

// following returns the next cup of a series, as it starts.
func (p *played) following() *played {
	next := p.Next(p.now)
	return &played{Cup: next, t: p.t, runs: make([][]Run, 1), now: next.Settings.StartsAt}
}

func TestARepeatKeepsItsLocalTime(t *testing.T) {
	for _, c := range []struct {
		repeat            Repeat
		zone, start, want string
	}{
		{Weekly, "Europe/London", "2027-03-19 19:30", "03-26 19:30Z, 04-02 19:30+01, 04-09 19:30+01"},
		{Weekly, "Australia/Lord_Howe", "2027-03-27 09:00", "04-03 09:00+11, 04-10 09:00+10, 04-17 09:00+10"},
		{Daily, "America/New_York", "2027-03-13 02:30", "03-14 03:30-04, 03-15 02:30-04, 03-16 02:30-04"}, // skipped
		{Daily, "Europe/Berlin", "2027-10-30 02:30", "10-31 02:30+02, 11-01 02:30+01, 11-02 02:30+01"},    // shown twice
		{Daily, "UTC", "2028-02-28 23:59", "02-29 23:59Z, 03-01 23:59Z, 03-02 23:59Z"},
	} {
		p := repeating(t, Live, c.repeat, c.zone, c.start)
		var starts []string
		for range 3 {
			p = p.following()
			starts = append(starts, p.now.In(p.Settings.Zone()).Format("01-02 15:04Z07"))
		}
		equal(t, c.zone, strings.Join(starts, ", "), c.want)
		equal(t, "the id", p.ID, "cup-4")
	}
}

func TestAnytimeRepeatsMeetAcrossAChangeOfClocks(t *testing.T) {
	p := repeating(t, Anytime, Weekly, "Europe/London", "2027-03-15 00:00")
	for _, hours := range []float64{167, 168} {
		end := p.Settings.EndsAt
		p.now = end.Add(time.Second)
		p = p.following()
		equal(t, "the gap", p.Settings.StartsAt.Sub(end), 0)
		equal(t, "the hours", p.Settings.EndsAt.Sub(p.Settings.StartsAt).Hours(), hours)
	}
}

func TestDatesMissedInAnOutageArePassedOver(t *testing.T) {
	p := repeating(t, Live, Weekly, "UTC", "2027-01-08 12:00")
	p.now = noon.Add(30 * day)
	equal(t, "the next start", p.following().now.Sub(noon), 35*day)
}

func TestASeriesStopsAfterThreeThatNobodyRaced(t *testing.T) {
	p := repeating(t, Live, Daily, "UTC", "2027-01-08 12:00")
	for i, what := range strings.Fields("empty empty raced empty skipped empty empty") {
		if i > 0 {
			equal(t, fmt.Sprint("repeating after ", i), p.NeedsNext(), true)
			p = p.following()
		}
		switch what {
		case "raced":
			p.race(1, "a:10")
		case "skipped":
			ok(t, p.Cancel("host", true, p.now))
		default:
			p.Begin(1, "", p.now)
			p.advance(0)
		}
	}
	equal(t, "repeating at the end", p.NeedsNext(), false)
}

func TestASeasonAddsUpFinishedCups(t *testing.T) {
	var cups []Cup
	for _, round := range []string{"a:10 b:20 c:30", "b:10 c-5", ""} {
		p := play(t, settingsFor(Live, 1), "abcd")
		if round != "" {
			p.race(1, round)
		}
		cups = append(cups, p.Cup)
	}
	var rows []string
	for _, s := range CountSeason(cups) {
		rows = append(rows, fmt.Sprintf("%d%s=%d in %d won %d", s.Place, s.PlayerID, s.Points, s.Cups, s.Wins))
	}
	equal(t, "the season", strings.Join(rows, ", "), "1b=4 in 2 won 1, 2a=3 in 1 won 1, 3c=1 in 2 won 0")
	equal(t, "the seasons", fmt.Sprint(SeasonOf(1), SeasonOf(52), SeasonOf(53)), "1 1 2")
}
