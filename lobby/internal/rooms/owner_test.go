package rooms_test

import (
	"reflect"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/match"
)

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

func refusedAs(t *testing.T, what string, err error, code refusal.Code) {
	t.Helper()
	same(t, what, refusal.CodeOf(err), code)
}

// goOffline drops a player's connection, and lets some time pass.
func (e *evening) goOffline(id string, d time.Duration) {
	e.open[id] = false
	e.pass(0)
	e.pass(d)
}

func (e *evening) set(hostID string, change func(*rooms.Settings)) error {
	s := e.Settings
	change(&s)
	return e.Configure(hostID, s)
}

// roles returns who owns the room and who is host.
func (e *evening) roles() string {
	e.Normalize(e.now)
	return e.OwnerName + "/" + e.HostID
}

func lock(s *rooms.Settings) { s.Locked = true }

func TestTheOwnerIsHostWheneverTheyAreThere(t *testing.T) {
	e := newEvening(false, 8)
	e.arrive(t, "A B c")
	must(t, e.Start("a", e.now))
	e.goOffline("a", time.Minute)
	same(t, "with the owner offline in a race", e.roles(), "a/b")
	e.conclude()
	e.pass(time.Hour)
	same(t, "the owner's seat after an hour", e.Member("a"), nil)

	refusedAs(t, "kicking the owner", e.Kick("b", "a", e.now), refusal.Forbidden)
	refusedAs(t, "a new title", e.set("b", func(s *rooms.Settings) { s.Title = "Mine" }), refusal.NotHost)
	must(t, e.set("b", lock))
	must(t, e.HandOver("b", "c"))
	same(t, "after the stand-in hands over", e.roles(), "a/c")

	e.arrive(t, "a")
	same(t, "back in the locked room", e.roles(), "a/a")
	e.Leave("a", e.now)
	same(t, "after leaving", e.roles(), "a/b")
	e.arrive(t, "a")
	must(t, e.HandOver("a", "c"))
	same(t, "after the owner hands over", e.roles(), "c/c")
	must(t, e.Kick("c", "a", e.now))
}

func TestAnIdleOwnerHasAStandInUntilTheyDoSomething(t *testing.T) {
	e := newEvening(false, 8)
	e.arrive(t, "a B")
	e.Member("a").Idle = true
	e.pass(time.Minute)
	same(t, "while they are idle", e.roles(), "a/b")
	must(t, e.set("a", lock))
	must(t, e.SetReady("a", false, e.now))
	same(t, "once they answer", e.roles(), "a/a")
}

func TestOnlyTheOwnerReadmits(t *testing.T) {
	e := newEvening(false, 8)
	e.arrive(t, "a b c")
	must(t, e.Kick("a", "c", e.now))
	e.goOffline("a", time.Minute)
	refusedAs(t, "the stand-in", e.Readmit("b", "c"), refusal.NotHost)
	refusedAs(t, "coming back", e.join("c", false), refusal.Kicked)
	must(t, e.Readmit("a", "c"))
	must(t, e.join("c", false))
}

func TestARoomStoredWithNoOwnerGetsOne(t *testing.T) {
	for name, c := range map[string]struct {
		founder, host string
		matched       bool
		want          string
	}{
		"before its first race":        {founder: "a", host: "b", want: "a"},
		"after it":                     {host: "b", want: "b"},
		"if quick match sent its host": {host: "b", matched: true},
	} {
		e := newEvening(true, 8)
		e.arrive(t, "a b")
		e.goOffline("b", 0)
		e.OwnerID, e.OwnerName, e.HostID, e.Member("b").Matched = c.founder, "", c.host, c.matched
		e.pass(time.Hour) // long enough for b to be dropped
		same(t, name, []string{e.OwnerID, e.OwnerName}, []string{c.want, c.want})
	}
}

func TestARoomThatIsGivenUpPassesToItsNextHost(t *testing.T) {
	e := newEvening(false, 8)
	e.arrive(t, "A B")
	e.pass(0)
	refusedAs(t, "during their race", e.GiveUp("a", e.now), refusal.WrongPhase)
	e.conclude()
	must(t, e.GiveUp("b", e.now))
	same(t, "after someone else tries", e.roles(), "a/a")
	must(t, e.GiveUp("a", e.now))
	same(t, "after the owner does", e.roles(), "b/b")
}

func TestALockedRoomOpensOnceItIsEmpty(t *testing.T) {
	locked := func() *evening {
		e := newEvening(false, 8)
		e.arrive(t, "a")
		must(t, e.AddBot("a", match.Racer{ID: "bot", Bot: "easy"}))
		must(t, e.set("a", lock))
		return e
	}
	e := locked()
	e.Leave("a", e.now)
	e.pass(0)
	same(t, "locked after the last person leaves", e.Settings.Locked, false)

	for away, admitted := range map[time.Duration]bool{9 * time.Minute: false, 10 * time.Minute: true} {
		e := locked()
		e.goOffline("a", away)
		must(t, e.join("b", false))
		same(t, "a newcomer is let in after "+away.String(), e.Member("b") != nil, admitted)
	}
}

func TestHostStartsHoldsEveryKindOfStart(t *testing.T) {
	for _, public := range []bool{false, true} {
		e := newEvening(public, 2)
		e.arrive(t, "a")
		must(t, e.WantSeat("a", false))
		must(t, e.set("a", func(s *rooms.Settings) { s.HostStarts = true }))
		e.arrive(t, "B C")
		e.pass(time.Hour)
		same(t, "races with every seat ready", e.races, 0)
		must(t, e.Start("a", e.now))
		e.pass(0)
		same(t, "racers once the watching host starts", e.Race.Spec.PlayerIDs(), []string{"b", "c"})
		must(t, e.set("a", func(s *rooms.Settings) { s.HostStarts = false }))
	}
}
