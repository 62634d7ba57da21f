package rooms_test

import (
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
)

func TestWhoMayBeGivenALaterStart(t *testing.T) {
	e := newEvening(false, 8)
	e.arrive(t, "a B")
	refusedAs(t, "by a guest", e.DelayStart("b", "a", time.Second), refusal.NotHost)
	refusedAs(t, "to a stranger", e.DelayStart("a", "z", time.Second), refusal.NotMember)
	refusedAs(t, "an earlier one", e.DelayStart("a", "b", -time.Second), refusal.BadRequest)
	refusedAs(t, "with no time left", e.DelayStart("a", "b", 291*time.Second), refusal.BadRequest)
	must(t, e.DelayStart("a", "b", 290*time.Second))
	same(t, "still ready", e.Member("b").Ready(), false)

	must(t, e.set("a", func(s *rooms.Settings) { s.TimeLimit = time.Minute }))
	same(t, "under a lower limit", e.StartDelays["b"], 50*time.Second)
	must(t, e.set("a", func(s *rooms.Settings) { s.Rated = true }))
	same(t, "later starts in a rated room", len(e.StartDelays), 0)
	refusedAs(t, "in a rated room", e.DelayStart("a", "b", time.Second), refusal.BadRequest)
}

func TestLaterStartsCountFromTheEarliestRacerAndOutlastLeaving(t *testing.T) {
	e := newEvening(false, 8)
	e.arrive(t, "a b c")
	must(t, e.DelayStart("a", "b", 20*time.Second))
	must(t, e.DelayStart("a", "c", 50*time.Second))
	e.Leave("a", e.now)
	e.Leave("c", e.now)
	e.arrive(t, "B C")
	e.pass(0)

	start := e.Race.Spec.StartsAt
	late := start.Add(30 * time.Second)
	same(t, "the starts", []time.Time{e.Race.Spec.StartOf("b"), e.Race.Spec.StartOf("c")}, []time.Time{start, late})
	for now, want := range map[time.Time]time.Time{e.now: start, start: late, late: {}} {
		next, _ := e.NextDeal(now)
		same(t, "the next deal", next, want)
		same(t, "the deal is withheld", e.AwaitsLateStarter(now), now.Before(late))
	}
}

func TestTheFinishWindowKeepsWithinTheTimeLimit(t *testing.T) {
	s := rooms.DefaultSettings("exit", false)
	same(t, "the default", s.EffectiveFinishWindow(), time.Minute)
	refusedAs(t, "too short", s.SetFinishWindow(9*time.Second), refusal.BadRequest)
	refusedAs(t, "too long", s.SetFinishWindow(s.TimeLimit+time.Second), refusal.BadRequest)
	must(t, s.SetFinishWindow(s.TimeLimit))
	s.TimeLimit = 30 * time.Second
	same(t, "under a lower limit", s.EffectiveFinishWindow(), 30*time.Second)
	s.TimeLimit = time.Hour
	same(t, "under a higher one again", s.EffectiveFinishWindow(), 5*time.Minute)
}
