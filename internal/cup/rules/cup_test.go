package rules

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func (p *played) upcoming() string {
	n, due := p.Upcoming()
	if due.IsZero() {
		return fmt.Sprint(n)
	}
	return fmt.Sprint(n, " at ", due.Sub(noon))
}

// news returns what is queued, and empties the queue.
func (p *played) news() string {
	var kinds []string
	for _, n := range p.News {
		kinds = append(kinds, string(n.Kind))
	}
	p.News = nil
	return strings.Join(kinds, " ")
}

func TestLiveRoundsFollowEachOther(t *testing.T) {
	p := play(t, settingsFor(Live, 4), "ab")
	equal(t, "the state before", p.State(noon.Add(-1)), Scheduled)
	equal(t, "first", p.upcoming(), "1 at 0s")
	equal(t, "beginning", p.Begin(1, "race1", noon), true)
	equal(t, "beginning again", p.Begin(1, "other", noon), false)
	refused(t, p.Edit(p.Settings, noon), "has started")
	refused(t, p.Cancel("host", false, noon), "Racing has begun")

	ok(t, p.Void(2, true))
	p.advance(time.Minute)
	p.race(1, "a:10 z:20")
	equal(t, "a racer who had not entered", p.Entry("z") != nil, true)
	equal(t, "after a void round", p.upcoming(), "3 at 1m20s")
	p.Begin(3, "", noon.Add(2*time.Minute))
	equal(t, "after a round that nobody came to", p.upcoming(), "4 at 2m20s")
	refused(t, p.Withdraw("a"), "have raced")
	ok(t, p.Withdraw("b"))
	p.race(4, "a:10")
	equal(t, "the states", fmt.Sprint(p.State(p.now), p.RoundState(1, p.now), p.RoundState(2, p.now), p.RoundState(3, p.now)), "finishedfinishedskippedskipped")
	refused(t, p.Enter("y", 0, p.now), "finished")
}

func TestALatecomerEntersOnlyWhileARoundIsToCome(t *testing.T) {
	p := play(t, settingsFor(Live, 2), "a")
	p.Begin(1, "race1", noon)
	ok(t, p.Enter("b", 0, noon))
	ok(t, p.Void(2, true))
	refused(t, p.Enter("c", 0, noon), "last round has begun")
	ok(t, p.Void(2, false))
	ok(t, p.Enter("c", 0, noon))
	p.race(1, "a:10")
	p.Begin(2, "race2", p.now)
	refused(t, p.Enter("d", 0, p.now), "last round has begun")
	ok(t, p.Enter("a", 0, p.now))
}

func TestACupDoesNotWaitForItsHostForEver(t *testing.T) {
	s := settingsFor(Live, 2)
	s.HostStarts = true
	p := play(t, s, "a")
	p.advance(time.Hour)
	equal(t, "the state past its start", p.State(p.now), Scheduled)
	equal(t, "the round", p.upcoming(), "1")
	s.Title = "Running late"
	ok(t, p.Edit(s, p.now))
	p.race(1, "a:10")
	p.advance(hostPatience - time.Second)
	equal(t, "over early", p.Over(), false)
	p.advance(time.Second)
	equal(t, "the state", p.State(p.now), Finished)
}

func TestAnAnytimeCupOpensRemindsAndCloses(t *testing.T) {
	p := play(t, settingsFor(Anytime, 2), "ab")
	p.now = p.CreatedAt
	refused(t, p.CheckAttempt("a", 1, p.now), "opens on 8 January 2027 at 12:00 UTC")
	for _, want := range []string{"cup_reminder", "cup_started"} {
		p.advance(p.DueAt().Sub(p.now))
		p.advance(0)
		equal(t, "the news", p.news(), want)
	}
	equal(t, "the time", p.now, noon)
	refused(t, p.CheckAttempt("a", 3, p.now), "no round 3")

	p.NoteAttempt("a", Attempt{Round: 1})
	p.NoteAttempt("b", Attempt{Round: 1})
	sealed := func(n int, id string) bool { return !p.SealedUntil(n, id, p.now).IsZero() }
	equal(t, "sealed during the attempt", sealed(1, "a"), true)
	p.race(1, "a:10")
	equal(t, "an attempt noted after its result", p.NoteAttempt("a", Attempt{Round: 1}), false)
	equal(t, "sealed", fmt.Sprint(sealed(1, "a"), sealed(2, "a"), sealed(1, "b"), sealed(1, "host"), sealed(1, "")), "false true true true true")

	p.advance(7 * day)
	equal(t, "over before the last attempt is counted", p.Over(), false)
	refused(t, p.CheckAttempt("a", 2, p.now), "finished")
	p.race(1, "b-3")
	equal(t, "the news", p.news(), "cup_finished")
	equal(t, "sealed at the end", sealed(2, ""), false)
}

func TestAnAnytimeCupEndsEarlyOnlyIfNobodyElseCanRace(t *testing.T) {
	p := play(t, settingsFor(Anytime, 1), "abc")
	p.race(1, "a:10 b:20")
	ok(t, p.Close(true))
	refused(t, p.Enter("z", 0, p.now), "closed entries")
	p.advance(0)
	equal(t, "over with an entrant to come", p.Over(), false)
	ok(t, p.Close(false))
	p.race(1, "c:30")
	equal(t, "over with entries open", p.Over(), false)
	ok(t, p.Close(true))
	p.advance(0)
	equal(t, "over", p.Over(), true)
}

func TestNewsReachesEveryoneOnceThoughEntrantsChange(t *testing.T) {
	p := play(t, settingsFor(Live, 1), "dbeac")
	p.advance(0)
	var told []string
	for len(p.News) > 0 {
		news := p.News[0]
		ids, last := p.Untold(2)
		told = append(told, ids...)
		equal(t, "noting", p.NoteTold(news, ids, last), true)
		equal(t, "noting again", p.NoteTold(news, ids, last), false)
		ok(t, p.Withdraw("a"))
	}
	equal(t, "those told", strings.Join(told, " "), "a b c d e host")
}

func TestADeletedPlayerLeavesOthersTheirPoints(t *testing.T) {
	s := settingsFor(Live, 2)
	s.Repeat, s.Description = Weekly, "At my house"
	p := play(t, s, "abc")
	p.race(1, "a:10 b:20")
	for _, id := range []string{"b", "c", "host"} {
		p.Forget(id, p.now)
	}
	p.shows("1a=2 2b=1")
	equal(t, "what is left of the organiser", p.OrganiserID+p.Settings.Description+string(p.Settings.Repeat), "")
	equal(t, "the state", p.State(p.now), Running)

	p = play(t, s, "a")
	p.Forget("host", p.now)
	equal(t, "the state of one not raced", p.State(p.now), Cancelled)
}
