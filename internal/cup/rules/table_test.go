package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/impatience-race/impatience/internal/stats/points"
	"github.com/impatience-race/impatience/internal/testkit/rapidseed"
	"github.com/impatience-race/impatience/match"
)

func TestMain(m *testing.M) { rapidseed.Main(m) }

var noon = time.Date(2027, 1, 8, 12, 0, 0, 0, time.UTC)

// played is a cup with its runs, as the service keeps them.
type played struct {
	Cup
	t    testing.TB
	runs [][]Run
	now  time.Time
}

func settingsFor(pace Pace, rounds int) Settings {
	s := DefaultSettings(pace)
	s.Title, s.StartsAt, s.Rounds = "Friday", noon, slices.Repeat([]Terms{{"exit", "easy"}}, rounds)
	if pace == Anytime {
		s.EndsAt = s.DefaultEnd()
	}
	return s
}

// play makes a cup, with an entrant for each letter of names.
func play(t testing.TB, s Settings, names string) *played {
	t.Helper()
	made := s.StartsAt.Add(-time.Hour)
	ok(t, s.Check(made))
	p := &played{Cup: New("cup", "host", s, made), t: t, runs: make([][]Run, len(s.Rounds)), now: s.StartsAt}
	for _, name := range names {
		ok(t, p.Enter(string(name), 0, made))
	}
	return p
}

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refused(t testing.TB, err error, cause string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), cause) {
		t.Errorf("got %v, want a refusal that says %q", err, cause)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// race counts runs in round n. "a:30" is a clear in 30 s, and "b-5" has 5 cards left.
func (p *played) race(n int, text string) {
	var runs []Run
	for word := range strings.FieldsSeq(text) {
		number, _ := strconv.Atoi(word[2:])
		run := Run{PlayerID: word[:1], RaceID: fmt.Sprint("race", n), Place: 1, BestLeft: number}
		if word[1] == ':' {
			run.Cleared, run.Time, run.BestLeft = true, time.Duration(number)*time.Second, 0
		}
		runs = append(runs, run)
	}
	p.runs[n-1] = Merge(p.runs[n-1], runs)
	p.NoteRuns(n, fmt.Sprint("race", n), runs, 1, p.now)
	p.advance(0)
}

func (p *played) advance(by time.Duration) {
	p.now = p.now.Add(by)
	ok(p.t, p.Advance(p.now, func() (Table, error) { return p.Count(p.runs), nil }))
}

// shows checks the table, as in "1a=3 2b=1/2": the place, the player, their points and the round that put them out.
func (p *played) shows(want string) {
	p.t.Helper()
	var rows []string
	for _, s := range p.Count(p.runs).Standings {
		rows = append(rows, strings.TrimSuffix(fmt.Sprintf("%d%s=%d/%d", s.Place, s.PlayerID, s.Points, s.OutAfter), "/0"))
	}
	equal(p.t, "the table", strings.Join(rows, " "), want)
}

func TestPointsAreForThoseBeatenAndForClearing(t *testing.T) {
	p := play(t, settingsFor(Live, 2), "abcde")
	p.shows("1a=0 1b=0 1c=0 1d=0 1e=0")
	p.race(1, "c-4 a:30 d-4 b:40")
	p.shows("1a=4 2b=3 3c=0 3d=0 3e=0")
	p.race(2, "e:10 c-2 d-3")
	p.shows("1a=4 2e=3 3b=3 4c=1 5d=0")
}

func TestTiesGoToClearsAndThenToTime(t *testing.T) {
	p := play(t, settingsFor(Anytime, 4), "abcde")
	p.race(1, "a-1 e-2")
	p.race(2, "b:50")
	p.race(3, "c:40")
	p.race(4, "d:50")
	p.shows("1c=1 2b=1 2d=1 4a=1 5e=0")
}

func TestVoidingDisqualifyingAndRemovingAreUndone(t *testing.T) {
	p := play(t, settingsFor(Live, 2), "abc")
	p.race(1, "a:10 b:20 c:30")
	p.race(2, "b:10 c:20 a-9")
	const asRaced = "1b=5 2c=3 3a=3"
	p.shows(asRaced)

	ok(t, p.Void(2, true))
	p.shows("1a=3 2b=2 3c=1")
	ok(t, p.Void(2, false))
	ok(t, p.Disqualify("b", true))
	p.shows("1c=3 2a=2 3b=0")
	p.advance(0)
	equal(t, "the winners", strings.Join(p.Winners(), ""), "c")
	ok(t, p.Disqualify("b", false))
	p.runs[1][0].Removed = true
	p.shows("1c=3 2a=3 3b=2")
	p.runs[1][0].Removed = false
	p.shows(asRaced)
}

func TestOnlyAPlayersFirstRaceInARoundStands(t *testing.T) {
	round := Merge(nil, []Run{{PlayerID: "a", RaceID: "first", BestLeft: 9}})
	round = Merge(round, []Run{{PlayerID: "a", RaceID: "second", Cleared: true}})
	round = Merge(round, []Run{{PlayerID: "a", RaceID: "first", BestLeft: 9, Removed: true}})
	equal(t, "runs", len(round), 1)
	equal(t, "the run", round[0], Run{PlayerID: "a", RaceID: "first", BestLeft: 9, Removed: true})
}

func knockout(t *testing.T, rounds int, names string) *played {
	s := settingsFor(Live, rounds)
	s.Format = Knockout
	return play(t, s, names)
}

func TestAKnockoutDropsTheLastThirdUntilOneIsLeft(t *testing.T) {
	p := knockout(t, 9, "abcdefg")
	p.race(1, "a-1 b-2 c-3 d-4 e-5 f-6")
	p.shows("1a=5 2b=4 3c=3 4d=2 5e=1/1 6f=0/1 6g=0/1")
	refused(t, p.Enter("z", 0, p.now), "knockout")
	p.race(2, "a-1 b-2 c-3 d-3")
	p.shows("1a=8 2b=6 3c=3 4d=2 5e=1/1 6f=0/1 6g=0/1")
	p.race(3, "d-1 c-2 b-3 a-4")
	p.race(4, "d-1 c-2 b-3")
	equal(t, "the state with two left", p.State(p.now), Running)
	p.race(5, "c-1 d-2")
	p.shows("1c=7 2d=7/5 3b=7/4 4a=8/3 5e=1/1 6f=0/1 6g=0/1")
	equal(t, "the state with one left", p.State(p.now), Finished)
	equal(t, "an unplayed round", p.RoundState(6, p.now), Skipped)
}

func TestARecountOfAKnockoutLetsBackInButUndoesNoRace(t *testing.T) {
	p := knockout(t, 4, "abcd")
	p.race(1, "a-1 b-2 c-3 d-4")
	ok(t, p.Void(1, true))
	p.shows("1a=0 1b=0 1c=0 1d=0")
	p.race(2, "d-1 a-2 b-3 c-4")
	ok(t, p.Void(1, false))
	p.shows("1a=5 2b=3 2d=3 4c=1/2")
}

func TestATeamScoresTheMeanOfThoseWhoRaced(t *testing.T) {
	s := settingsFor(Live, 2)
	s.Teams = []string{"Red", "Blue", "Green"}
	p := play(t, s, "abcd")
	for name, team := range map[string]int{"a": 0, "b": 0, "c": 0, "d": 1} {
		ok(t, p.ChooseTeam(name, team))
	}
	p.race(1, "a-1 d-2 b-3 c-3")
	p.race(2, "b:10 d-2")
	var rows []string
	for _, row := range p.Count(p.runs).Teams {
		rows = append(rows, fmt.Sprint(row.Place, s.Teams[row.Team], row.Points, row.Members, row.Rounds[1] != nil))
	}
	equal(t, "the teams", strings.Join(rows, ", "), "1Red3 3 true, 2Blue2 1 true, 3Green0 0 false")
	refused(t, p.ChooseTeam("a", 1), "fixed")
	refused(t, p.ChooseTeam("a", 3), "Green")
}

func TestBalancedTeamsAreEvenUntilSomeoneRaces(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		s := settingsFor(Live, 2)
		s.Teams, s.BalanceTeams = strings.Split("ABCDEFGH", "")[:rapid.IntRange(2, 8).Draw(rt, "teams")], true
		p := play(t, s, "")
		ratings := rapid.SliceOfN(rapid.Int64Range(500, 2500), 1, 20).Draw(rt, "ratings")
		for i, rating := range ratings {
			ok(t, p.Enter(string(rune('a'+i)), rating, p.now))
		}
		sizes, sums := make([]int64, len(s.Teams)), make([]int64, len(s.Teams))
		for _, e := range p.Entries {
			sizes[e.Team]++
			sums[e.Team] += e.Rating
		}
		spread := func(xs []int64) int64 { return slices.Max(xs) - slices.Min(xs) }
		if spread(sizes) > 1 || spread(sizes) == 0 && spread(sums) > spread(ratings) {
			rt.Fatalf("sizes %v, ratings %v", sizes, sums)
		}
		p.race(1, "a-1")
		before := slices.Clone(p.Entries)
		ok(t, p.Enter("z", 3000, p.now))
		for i, e := range before {
			equal(t, "a team after a late entry", p.Entries[i].Team, e.Team)
		}
	})
}

// A live round must be worth what its race is in a room's series.
func TestALiveRoundScoresAsItsRaceDoes(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		lefts := rapid.SliceOfN(rapid.IntRange(0, 4), 1, 12).Draw(rt, "cards left")
		slices.Sort(lefts)
		var result match.Result
		for i, left := range lefts {
			s := match.Standing{Racer: match.Racer{ID: strconv.Itoa(i)}, Place: slices.Index(lefts, left) + 1, BestLeft: left, State: match.TimedOut}
			if left == 0 {
				s.Place, s.State, s.Time = i+1, match.Cleared, time.Duration(1+i/2)*time.Second
			}
			s.Absent = left == 4 && rapid.Bool().Draw(rt, "absent")
			result.Standings = append(result.Standings, s)
		}
		p := play(t, settingsFor(Live, 1), "")
		runs := p.RunsOf(result)
		p.NoteRuns(1, "race", runs, 1, p.now)
		table := p.Count([][]Run{Merge(Merge(nil, runs), runs)})
		for _, s := range result.Standings {
			row := table.Row(s.ID)
			if s.Absent != (row == nil) || row != nil && row.Total != points.Earned(result, s) {
				rt.Fatalf("%+v has the row %+v", s, row)
			}
		}
	})
}
