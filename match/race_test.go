package match_test

import (
	"testing"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/match"
)

var start = time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)

// table is a race on a winnable deal, and a log's worth of bookkeeping.
type table struct {
	*match.Race
	t      *testing.T
	line   []engine.Play
	offset int
}

func newTable(t *testing.T, rated bool, ids ...string) *table {
	t.Helper()
	return newTableWith(t, func(spec *match.Spec) { spec.Rated = rated }, ids...)
}

func newTableWith(t *testing.T, terms func(*match.Spec), ids ...string) *table {
	t.Helper()
	game := engine.Games()[0]
	for seed := uint64(0); ; seed++ {
		deal := game.Deal(seed)
		solution, _ := solver.Solve(t.Context(), deal.Position())
		if solution.Verdict != solver.Winnable {
			continue
		}
		spec := match.Spec{Rules: game.Rules(), DealCode: deal.Code(), StartsAt: start, EndsAt: start.Add(10 * time.Minute)}
		for _, id := range ids {
			spec.Racers = append(spec.Racers, match.Racer{ID: id})
		}
		terms(&spec)
		race, err := match.New(spec)
		if err != nil {
			t.Fatal(err)
		}
		return &table{Race: race, t: t, line: solution.Line}
	}
}

func (tb *table) do(id string, at time.Duration, m match.Move) {
	tb.t.Helper()
	if err := tb.Check(id, m, start.Add(at)); err != nil {
		tb.t.Fatal(err)
	}
	tb.Apply(id, match.Entry{Step: match.Step{Move: m}, At: start.Add(at), Offset: tb.offset})
	tb.offset++
}

// play makes the racer's next plays of the winning line.
func (tb *table) play(id string, at time.Duration, plays int) {
	tb.t.Helper()
	for _, p := range tb.line[len(tb.Run(id).Line()):][:plays] {
		tb.do(id, at, match.Move{Action: match.Play, Play: p})
	}
}

func TestStandings(t *testing.T) {
	tb := newTable(t, false, "idle", "undid", "resigned", "amy", "zed", "slow", "ahead")
	tb.play("zed", 20*time.Second, 26)
	tb.play("amy", 20*time.Second, 26)
	tb.play("slow", 21*time.Second, 26)
	tb.play("ahead", time.Second, 6)
	tb.play("undid", time.Second, 5)
	tb.do("undid", time.Second, match.Move{Action: match.Restart})
	tb.play("resigned", time.Second, 5)
	tb.do("resigned", time.Second, match.Move{Action: match.Resign})

	want := []struct {
		id    string
		place int
		state match.State
	}{
		{"zed", 1, match.Cleared},
		{"amy", 2, match.Cleared},
		{"slow", 3, match.Cleared},
		{"ahead", 4, match.TimedOut},
		{"undid", 5, match.TimedOut},
		{"resigned", 5, match.Resigned},
		{"idle", 7, match.TimedOut},
	}
	for i, s := range tb.Result(tb.EndsAt()).Standings {
		if s.ID != want[i].id || s.Place != want[i].place || s.State != want[i].state {
			t.Errorf("row %d is %s, place %d, %s; want %v", i, s.ID, s.Place, s.State, want[i])
		}
	}
	if got := tb.EndsAt().Sub(start); got != 80*time.Second {
		t.Errorf("the race ends after %v, want 60 s after the first clear", got)
	}
}

func TestScore(t *testing.T) {
	for name, c := range map[string]struct {
		first []match.Action
		plays int
		at    time.Duration
		want  int
	}{
		"a clear in 100 s":         {nil, 26, 100 * time.Second, 2600 + 1000 + 2000},
		"only whole seconds count": {nil, 26, 100*time.Second + time.Millisecond, 2600 + 1000 + 1990},
		"a slow clear":             {nil, 26, 400 * time.Second, 2600 + 1000},
		"no clear":                 {nil, 10, time.Minute, 1000},
		"a restart and a hint":     {[]match.Action{match.Restart, match.Hint}, 10, time.Minute, 1000 - 20 - 200},
		"never below zero":         {[]match.Action{match.Hint}, 1, time.Minute, 0},
	} {
		tb := newTable(t, false, "ann")
		for _, action := range c.first {
			tb.do("ann", 0, match.Move{Action: action})
		}
		tb.play("ann", c.at, c.plays)
		if got := tb.Result(tb.EndsAt()).Standings[0].Score; got != c.want {
			t.Errorf("%s: got %d, want %d", name, got, c.want)
		}
	}
}

func TestWhenARacerMayMove(t *testing.T) {
	tb := newTable(t, false, "ann", "done")
	tb.do("ann", time.Minute, match.Move{Action: match.Hint})
	tb.do("done", 0, match.Move{Action: match.Resign})
	for _, c := range []struct {
		id     string
		at     time.Duration
		action match.Action
		want   refusal.Code
	}{
		{"ann", -time.Millisecond, match.Restart, refusal.NotRacing},
		{"ann", 65*time.Second - time.Millisecond, match.Restart, refusal.Frozen},
		{"ann", 61 * time.Second, match.Resign, ""},
		{"ann", 65 * time.Second, match.Restart, ""},
		{"ann", 10 * time.Minute, match.Restart, refusal.NotRacing},
		{"done", time.Second, match.Restart, refusal.NotRacing},
		{"stranger", time.Second, match.Restart, refusal.NotRacing},
	} {
		if got := refusal.CodeOf(tb.Check(c.id, match.Move{Action: c.action}, start.Add(c.at))); got != c.want {
			t.Errorf("%s, %s at %v: got %q, want %q", c.id, c.action, c.at, got, c.want)
		}
	}
}

func TestARunIsLimitedButCanStillResign(t *testing.T) {
	tb := newTable(t, false, "ann")
	for range 2000 {
		tb.do("ann", 0, match.Move{Action: match.Restart})
	}
	if err := tb.Check("ann", match.Move{Action: match.Restart}, start); refusal.CodeOf(err) != refusal.TooManyMoves {
		t.Errorf("move 2001: got %v", err)
	}
	tb.do("ann", 0, match.Move{Action: match.Resign})
	if !tb.Over(start) {
		t.Error("the race goes on with nobody racing")
	}
}

func TestALateClearDoesNotExtendTheTimeLimit(t *testing.T) {
	tb := newTable(t, false, "ann", "bo")
	tb.play("ann", 590*time.Second, 26)
	if got := tb.EndsAt().Sub(start); got != 10*time.Minute {
		t.Errorf("the race ends after %v", got)
	}
}

func TestAnUnknownRulesProfileIsAnError(t *testing.T) {
	if _, err := match.New(match.Spec{Rules: "exit/99", DealCode: "exit-7K3M9QX2AB4D"}); err == nil {
		t.Error("a race was judged by rules it was not raced under")
	}
}
