package rooms_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/match"
)

// newCupEvening is the room of a's cup, whose first round starts at startsAt.
func newCupEvening(startsAt time.Time) *evening {
	e := newEvening(false, 8)
	e.MakeLiveCup(planFor(1, startsAt))
	return e
}

func planFor(round int, startsAt time.Time) rooms.CupPlan {
	return rooms.CupPlan{ID: "cup", Version: int64(round), Rounds: 20, Round: round, Game: "exit", Difficulty: solver.Easy, StartsAt: startsAt}
}

func (e *evening) come(t *testing.T, ids ...string) {
	t.Helper()
	for _, id := range ids {
		if err := e.join(id, false); err != nil {
			t.Fatal(err)
		}
	}
	e.pass(0)
}

func (e *evening) wantRound(t *testing.T, round int, racers ...string) {
	t.Helper()
	var got []string
	if race := e.RoundRace(); race != nil {
		got = race.Spec.PlayerIDs()
	}
	if e.Cup.Begun != round || !slices.Equal(got, racers) {
		t.Fatalf("round %d has racers %v, want round %d with %v", e.Cup.Begun, got, round, racers)
	}
}

func wantRefusal(t *testing.T, what string, err error, code refusal.Code) {
	t.Helper()
	if refusal.CodeOf(err) != code {
		t.Fatalf("%s: got %v, want code %q", what, err, code)
	}
}

func TestARoundStartsOnTimeWithWhoeverIsSeatedAndConnected(t *testing.T) {
	e := newCupEvening(dawn.Add(time.Hour))
	e.come(t, "b", "c", "d")
	wantRefusal(t, "watching", e.join("w", true), "")
	e.pass(time.Hour - time.Second)
	e.wantRound(t, 0)
	e.open["d"] = false
	e.pass(time.Second)
	e.wantRound(t, 1, "b", "c")

	e.come(t, "d", "late")
	e.conclude()
	e.pass(time.Hour)
	e.wantRound(t, 1, "b", "c") // the cup has yet to count it
	e.SetPlan(planFor(2, e.now))
	e.pass(0)
	e.wantRound(t, 2, "b", "c", "d", "late")
}

func TestAnEmptyRoundWaitsOnceAndIsThenPassed(t *testing.T) {
	e := newCupEvening(dawn)
	e.pass(time.Hour) // the wait begins when a node finds it due, which may be after an outage
	e.pass(29 * time.Second)
	e.wantRound(t, 0)
	e.pass(time.Second)
	e.wantRound(t, 1)

	e.SetPlan(planFor(2, e.now))
	e.pass(0)
	e.pass(29 * time.Second)
	e.come(t, "b")
	e.pass(9 * time.Second)
	e.come(t, "c")
	e.pass(time.Second)
	e.wantRound(t, 2, "b", "c")

	e.conclude()
	e.open = map[string]bool{}
	e.SetPlan(planFor(3, e.now))
	e.pass(0)
	e.come(t, "b")
	e.open["b"] = false
	e.pass(10 * time.Second)
	e.wantRound(t, 3) // coming and going cannot put it off for ever
}

func TestOnlyTheOrganiserStartsACup(t *testing.T) {
	e := newCupEvening(time.Time{})
	e.Settings.HostStarts = true
	e.come(t, "b", "c")
	e.pass(time.Hour)
	wantRefusal(t, "an entrant's start", e.Start("b", e.now), refusal.NotHost)
	e.come(t, "a")
	wantRefusal(t, "a bot", e.AddBot("a", match.Racer{ID: "bot", Bot: "easy"}), refusal.Forbidden)
	wantRefusal(t, "settings", e.Configure("a", e.Settings), refusal.Forbidden)
	wantRefusal(t, "a later start", e.DelayStart("a", "b", time.Second), refusal.Forbidden)
	wantRefusal(t, "handing over", e.HandOver("a", "b"), refusal.Forbidden)
	wantRefusal(t, "the organiser's start", e.Start("a", e.now), "")
	e.pass(0)
	e.wantRound(t, 1, "b", "c", "a")

	e.conclude()
	e.Leave("a", e.now)
	e.pass(0)
	wantRefusal(t, "a start before the count", e.Start("b", e.now), refusal.WrongPhase)
	e.SetPlan(planFor(2, time.Time{}))
	wantRefusal(t, "a stand-in's kick", e.Kick("b", "c", e.now), refusal.NotHost)
	wantRefusal(t, "a stand-in's start", e.Start("b", e.now), "")
	e.pass(0)
	e.wantRound(t, 2, "b", "c")
}

func TestACupsWatchersCannotKeepItsEntrantsOut(t *testing.T) {
	e := newCupEvening(dawn.Add(time.Second))
	for i := range 250 {
		wantRefusal(t, "watching", e.join(fmt.Sprint("w", i), true), "")
	}
	e.come(t, "b")
	e.pass(time.Second)
	e.wantRound(t, 1, "b")
}

func TestACupsRoomBeginsEachRoundOnceAndWithoutTheBarred(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := newCupEvening(dawn.Add(time.Minute))
		who := rapid.SampledFrom([]string{"a", "b", "c", "d"})
		plans, raceOf := []rooms.CupPlan{e.Cup.Plan}, map[int]string{}
		for range 80 {
			id, latest := who.Draw(t, "who"), plans[len(plans)-1]
			switch rapid.IntRange(0, 7).Draw(t, "step") {
			case 0, 1:
				_ = e.join(id, rapid.IntRange(0, 3).Draw(t, "watch") == 0)
			case 2:
				e.open[id] = false
			case 3:
				_ = e.WantSeat(id, rapid.Bool().Draw(t, "seat"))
			case 4:
				_ = e.Start(id, e.now)
				e.pass(0)
			case 5:
				e.conclude()
			case 6:
				next := planFor(e.Cup.Begun+1, e.now.Add(20*time.Second))
				next.Version, next.Out = latest.Version+1, []string{id}
				plans = append(plans, next)
				e.SetPlan(next)
			case 7:
				e.SetPlan(rapid.SampledFrom(plans).Draw(t, "a plan that comes late"))
			}
			latest = plans[len(plans)-1]
			before := e.races
			e.pass(time.Duration(rapid.IntRange(0, 20).Draw(t, "seconds")) * time.Second)
			if e.Cup.Plan.Version != latest.Version {
				t.Fatalf("plan %d has replaced plan %d", e.Cup.Plan.Version, latest.Version)
			}
			if e.Race == nil {
				continue
			}
			spec := e.Race.Spec
			if first, begun := raceOf[spec.Cup.Round]; begun && first != spec.ID {
				t.Fatalf("round %d has races %s and %s", spec.Cup.Round, first, spec.ID)
			}
			raceOf[spec.Cup.Round] = spec.ID
			if e.races > before && (len(spec.Racers) == 0 || slices.ContainsFunc(latest.Out, spec.Has)) {
				t.Fatalf("round %d has racers %v, with %v out", spec.Cup.Round, spec.PlayerIDs(), latest.Out)
			}
		}
	})
}
