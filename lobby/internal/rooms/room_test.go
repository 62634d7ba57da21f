package rooms_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/match"
)

var dawn = time.Date(2026, 3, 2, 6, 0, 0, 0, time.UTC)

// evening drives a room the way its service does.
type evening struct {
	*rooms.Room
	now   time.Time
	open  map[string]bool
	races int
}

func newEvening(public bool, seats int) *evening {
	settings := rooms.DefaultSettings("exit", public)
	settings.Seats = seats
	room, err := rooms.New("K7M2QX", settings, "a", "a", dawn)
	if err != nil {
		panic(err)
	}
	return &evening{Room: room, now: dawn, open: map[string]bool{}}
}

func (e *evening) join(id string, watch bool) error {
	member, err := e.Join(rooms.Arrival{ID: id, Name: id, Connection: rooms.Connection{Node: "n", ID: id, Since: e.now}, Watch: watch})
	e.open[id] = e.open[id] || member
	return err
}

func (e *evening) pass(d time.Duration) {
	e.now = e.now.Add(d)
	e.ReportConnections("n", func(conn string) bool { return e.open[conn] }, 0, e.now)
	e.Normalize(e.now)
	if e.CallRacers(e.now) {
		if e.NeedsFillers(e.now) {
			e.AddFillers([]match.Racer{{ID: fmt.Sprint("filler", e.races), Bot: "easy"}})
		}
		e.races++
		e.Begin(fmt.Sprint(e.races), engine.Games()[1], rooms.Deal{Code: "exit-0"}, e.now, e.now.Add(5*time.Second))
	}
}

func (e *evening) conclude() {
	if e.Race != nil {
		result := match.Result{Spec: e.Race.Spec, EndedAt: e.now}
		for i, racer := range e.Race.Spec.Racers {
			result.Standings = append(result.Standings, match.Standing{Racer: racer, Place: i + 1, State: match.TimedOut, Moves: i % 2})
		}
		e.Conclude(result)
	}
}

func TestARoomKeepsItsInvariants(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := newEvening(rapid.Bool().Draw(t, "public"), rapid.IntRange(1, 4).Draw(t, "seats"))
		who, yes := rapid.SampledFrom([]string{"a", "b", "c", "d", "e"}), rapid.Bool()
		for i := range 80 {
			id, on := who.Draw(t, "who"), yes.Draw(t, "on")
			commands := []func() error{
				func() error { return e.join(id, false) },
				func() error { return e.join(id, on) },
				func() error { return e.SetReady(id, true, e.now) },
				func() error { return e.SetReady(id, on, e.now) },
				func() error { return e.WantSeat(id, on) },
				func() error { return e.Reserve(id, id, e.now) },
				func() error { return e.Start(id, e.now) },
				func() error { return e.Kick(e.HostID, id, e.now) },
				func() error { return e.HandOver(e.HostID, id) },
				func() error { return e.AddBot(id, match.Racer{ID: fmt.Sprint("bot", i), Bot: "hard"}) },
				func() error {
					s := e.Settings
					s.Seats, s.Locked = rapid.IntRange(0, 4).Draw(t, "seats"), on
					return e.Configure(id, s)
				},
				func() error { return e.Readmit(e.OwnerID, id) },
				func() error { return e.DelayStart(e.HostID, id, 30*time.Second) },
				func() error { return e.GiveUp(id, e.now) },
				func() error { e.Leave(id, e.now); return nil },
				func() error { e.open[id] = false; return nil },
				func() error { e.conclude(); return nil },
			}
			before := e.Clone()
			if err := rapid.SampledFrom(commands).Draw(t, "command")(); err != nil && !reflect.DeepEqual(before, e.Room) {
				t.Fatalf("a refusal (%v) changed the room", err)
			}
			e.pass(0)
			e.checkInvariants(t)
			e.pass(rapid.SampledFrom([]time.Duration{0, time.Second, 20 * time.Second}).Draw(t, "wait"))
			e.checkInvariants(t)
		}
	})
}

func (e *evening) checkInvariants(t *rapid.T) {
	seated, online, waiting, bots, ids := 0, 0, 0, 0, map[string]bool{}
	midRace := e.Race != nil && !e.Race.Over
	for _, m := range e.Members {
		switch {
		case ids[m.ID]:
			t.Fatalf("%s is in the room twice", m.ID)
		case m.Ready() && !m.Seated:
			t.Fatalf("%s is ready with no seat", m.ID)
		case midRace && m.Seated != e.Race.Spec.Has(m.ID):
			t.Fatalf("%s: seated is %v during a race of %v", m.ID, m.Seated, e.Race.Spec.Racers)
		}
		ids[m.ID] = true
		seated += count(m.Seated)
		online += count(m.Online())
		waiting += count(m.Online() && m.WantsSeat && !m.Seated)
		bots += count(m.Bot != "")
	}
	host, owner := e.Member(e.HostID), e.Member(e.OwnerID)
	switch {
	case owner != nil && owner.Online() && !owner.Idle && host != owner:
		t.Fatalf("%s is host while the owner is there", e.HostID)
	case slices.Contains(e.Kicked, e.OwnerID):
		t.Fatal("the owner is kept out")
	case host != nil && e.OwnerID == "" && !e.Ownerless:
		t.Fatal("a room with a host waits for an owner")
	case e.Settings.Locked && bots == len(e.Members):
		t.Fatal("an empty room is locked")
	case seated > e.Settings.Seats:
		t.Fatalf("%d are in %d seats", seated, e.Settings.Seats)
	case !midRace && waiting > 0 && seated-bots < e.Settings.Seats:
		t.Fatal("someone waits for a seat that is free or a bot's")
	case online > 0 && (host == nil || host.Bot != ""):
		t.Fatalf("the host is %q", e.HostID)
	case midRace && len(e.Race.Spec.Racers) == 0:
		t.Fatal("a race has no racers")
	case e.Series.Races != e.races-count(midRace):
		t.Fatalf("the series has %d of %d races", e.Series.Races, e.races)
	}
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

func TestAReloadIsWaitedFor(t *testing.T) {
	e := newEvening(false, 8)
	for _, id := range []string{"a", "b", "c"} {
		if err := e.join(id, false); err != nil {
			t.Fatal(err)
		}
		e.pass(0)
		if err := e.SetReady(id, false, e.now); err != nil {
			t.Fatal(err)
		}
	}
	_, _ = e.SetReady("a", true, e.now), e.SetReady("b", true, e.now)
	e.open["c"] = false
	e.pass(0)
	e.pass(7 * time.Second)
	if e.Race != nil {
		t.Fatal("the race started without someone who was only reloading")
	}
	e.pass(time.Second)
	if e.Race == nil || len(e.Race.Spec.Racers) != 2 {
		t.Fatalf("the race is %+v, want one between the two who stayed", e.Race)
	}
}
