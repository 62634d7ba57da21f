package rooms_test

import (
	"testing"
	"time"

	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/match"
)

func (e *evening) goAway(t *testing.T, id string) {
	t.Helper()
	connection := e.Member(id).Connection
	connection.Since = e.now
	_, err := e.Join(rooms.Arrival{ID: id, Name: id, Connection: connection, Away: true})
	must(t, err)
}

func TestWhoWasAbsentFromARace(t *testing.T) {
	type step func(*testing.T, *evening)
	var (
		nothing step = func(*testing.T, *evening) {}
		drops   step = func(_ *testing.T, e *evening) { e.goOffline("b", 0) }
		leaves  step = func(_ *testing.T, e *evening) { e.Leave("b", e.now) }
		returns step = func(t *testing.T, e *evening) { t.Helper(); must(t, e.join("b", false)) }
		reloads step = func(t *testing.T, e *evening) { t.Helper(); leaves(t, e); returns(t, e) }
		browses step = func(t *testing.T, e *evening) { t.Helper(); e.goAway(t, "b") }
		tooLate step = func(t *testing.T, e *evening) {
			t.Helper()
			e.Reschedule(e.Race.Spec.ID, e.now.Add(time.Minute))
			returns(t, e)
		}
		glances step = func(t *testing.T, e *evening) { t.Helper(); returns(t, e); drops(t, e) }
	)
	for name, c := range map[string]struct {
		inCountdown, inRace step
		moves               int
		absent              bool
	}{
		"stays and never moves":               {nothing, nothing, 0, false},
		"drops once they have seen the cards": {nothing, drops, 0, false},
		"leaves once they have":               {nothing, leaves, 1, false},
		"drops before the deal":               {drops, nothing, 0, true},
		"drops, and is then removed":          {drops, leaves, 1, true},
		"drops, and looks in later":           {drops, glances, 0, false},
		"leaves before the deal":              {leaves, nothing, 1, true},
		"leaves, and is back in time":         {reloads, nothing, 0, false},
		"leaves, and is back once resigned":   {leaves, returns, 1, true},
		"is away throughout":                  {browses, nothing, 0, true},
		"is away, and reconnects away":        {browses, browses, 0, true},
		"drops, and reconnects away":          {drops, browses, 0, true},
		"is away, and leaves":                 {browses, leaves, 1, true},
		"is away, and opens the table":        {browses, returns, 0, false},
		"is away until after a clear":         {browses, tooLate, 1, true},
		"drops, and is back after a clear":    {drops, tooLate, 0, false},
		"goes away after the deal":            {nothing, browses, 0, false},
		"has moves, whatever the room says":   {drops, nothing, 2, false},
	} {
		e := newEvening(false, 8)
		e.arrive(t, "A B")
		e.pass(0)
		c.inCountdown(t, e)
		e.pass(10 * time.Second)
		c.inRace(t, e)
		e.pass(time.Minute)

		b := match.Standing{Racer: e.Race.Spec.Racers[1], State: match.TimedOut, Moves: c.moves}
		if c.moves > 0 {
			b.State = match.Resigned
		}
		result := match.Result{Spec: e.Race.Spec, EndedAt: e.now, Standings: []match.Standing{b}}
		e.MarkAbsent(&result)
		same(t, name, result.Standings[0].Absent, c.absent)
	}
}
