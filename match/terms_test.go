package match_test

import (
	"maps"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/match"
)

func TestTheFinishWindowRunsFromTheFirstClearAndNeverPastTheLimit(t *testing.T) {
	for window, want := range map[time.Duration]time.Duration{
		0:                80 * time.Second,
		10 * time.Second: 30 * time.Second,
		5 * time.Minute:  320 * time.Second,
		10 * time.Minute: 10 * time.Minute,
	} {
		tb := newTableWith(t, func(spec *match.Spec) { spec.FinishWindow = window }, "fast", "next", "slow")
		tb.play("fast", 20*time.Second, 26)
		tb.play("next", 25*time.Second, 26)
		if got := tb.EndsAt().Sub(start); got != want {
			t.Errorf("with a window of %v the race lasts %v, want %v", window, got, want)
		}
	}
}

func TestALateStarterWaitsAndIsTimedFromTheRacesStart(t *testing.T) {
	const delay = 30 * time.Second
	tb := newTableWith(t, func(spec *match.Spec) { spec.Racers[0].StartDelay = delay }, "expert", "child")
	for _, m := range []match.Move{{Action: match.Play, Play: tb.line[0]}, {Action: match.Hint}, {Action: match.Undo}} {
		if err := tb.Check("expert", m, start.Add(delay-1)); refusal.CodeOf(err) != refusal.NotRacing {
			t.Errorf("%s before their start: %v", m.Action, err)
		}
	}
	if err := tb.Check("expert", match.Move{Action: match.Resign}, start); err != nil {
		t.Errorf("resigning before their start: %v", err)
	}
	if got := tb.FreeAt("expert").Sub(start); got != delay {
		t.Errorf("they are free after %v", got)
	}

	tb.play("child", 0, 1)
	tb.play("expert", delay, 1)
	tb.play("child", 44*time.Second, 25)
	tb.play("expert", 45*time.Second, 25)
	result := tb.Result(start.Add(45 * time.Second))
	expert, _ := result.Standing("expert")
	if expert.Place != 2 || expert.Time != 45*time.Second || result.Spec.Unranked(expert) != match.UnrankedLateStart {
		t.Errorf("the late starter: %+v, unranked as %q", expert, result.Spec.Unranked(expert))
	}
	expert.Time = delay + time.Second
	if !expert.TooFast() {
		t.Error("the wait hides a clear made in a second")
	}
}

func TestNobodyBeatsAnAbsentRacer(t *testing.T) {
	standing := func(id string, place int, absent bool) match.Standing {
		return match.Standing{Racer: match.Racer{ID: id}, Place: place, Absent: absent}
	}
	first, second, away := standing("first", 1, false), standing("second", 2, false), standing("away", 3, true)
	result := match.Result{Spec: match.Spec{Rated: true}, Standings: []match.Standing{first, away}}
	if winner, won := result.Winner(); won || result.RatedPlaces() != nil {
		t.Errorf("with no rival there, %q wins and the rated places are %v", winner.ID, result.RatedPlaces())
	}
	result.Standings = []match.Standing{first, second, away}
	if winner, _ := result.Winner(); winner.ID != "first" || !maps.Equal(result.RatedPlaces(), map[string]int{"first": 1, "second": 2}) {
		t.Errorf("with one rival there, %q wins and the rated places are %v", winner.ID, result.RatedPlaces())
	}
	if got := result.Spec.Unranked(away); got != match.UnrankedAbsent {
		t.Errorf("the absent racer is unranked as %q", got)
	}
}
