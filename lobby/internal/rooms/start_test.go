package rooms_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/match"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// arrive connects each player, and readies those whose id is in capitals.
func (e *evening) arrive(t *testing.T, ids string) {
	t.Helper()
	for id := range strings.FieldsSeq(ids) {
		must(t, e.join(strings.ToLower(id), false))
		e.Normalize(e.now)
		must(t, e.SetReady(strings.ToLower(id), id == strings.ToUpper(id), e.now))
	}
}

func TestWhenTheNextRaceStarts(t *testing.T) {
	const never = -1
	for _, c := range []struct {
		public bool
		seats  int
		people string // a is the host
		want   time.Duration
	}{
		{false, 8, "A", never},
		{false, 1, "A", 0},
		{false, 8, "A B", 0},
		{false, 8, "A B c", never},
		{false, 2, "A B", 0},
		{true, 8, "a b", never},
		{true, 8, "A b", never}, // the host made the room to wait for people
		{true, 8, "a B", 8 * time.Second},
		{true, 8, "A B", 10 * time.Second},
		{true, 8, "A B c", 10 * time.Second},
		{true, 2, "A B", 0},
	} {
		e := newEvening(c.public, c.seats)
		e.arrive(t, c.people)
		got := time.Duration(never)
		if at, ok := e.NextStart(e.now); ok {
			got = at.Sub(e.now)
		}
		if got != c.want {
			t.Errorf("%+v: starts in %v", c, got)
		}
	}
}

func TestASeriesIsWonOnceAndThenStartsAgain(t *testing.T) {
	e := newEvening(false, 8)
	e.Settings.FirstTo = 2
	for _, want := range []string{"1 [{a a 1}] ", "2 [{a a 2}] a", "1 [{a a 1}] "} {
		e.arrive(t, "A B")
		e.pass(0)
		e.conclude()
		e.conclude()
		if got := fmt.Sprint(e.Series.Races, e.Series.Wins, " ", e.Series.WinnerID); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWhatEachKindOfRoomAllows(t *testing.T) {
	type allows struct {
		leaving, bots, anotherRace, anotherGame, keepsDeal bool
		lasts                                              time.Duration
	}
	const day = 24 * time.Hour
	for mode, want := range map[match.Mode]allows{
		match.ModeRace:     {leaving: true, bots: true, anotherRace: true, anotherGame: true, lasts: 5 * time.Minute},
		match.ModeSolo:     {anotherRace: true, anotherGame: true, lasts: 90 * day},
		match.ModeDaily:    {lasts: 5 * time.Minute},
		match.ModeGhost:    {anotherRace: true, keepsDeal: true, lasts: day},
		match.ModePractice: {anotherRace: true, keepsDeal: true, lasts: day},
	} {
		e := newEvening(false, 8)
		e.Settings.Deal = rooms.Deal{Code: "exit-0"}
		if mode != match.ModeRace {
			e.MakeSolo(match.Format{Mode: mode}, e.now)
		}
		must(t, e.join("a", false))
		e.Members[0].ReadyAt = e.now
		e.Begin("1", engine.Games()[1], e.Settings.Deal, e.now, e.now)
		got := allows{lasts: e.Race.EndsAt.Sub(e.now)}
		e.conclude()
		other := e.Settings
		other.Game = "fourteen"

		got.keepsDeal = e.Settings.Deal.Code != ""
		got.anotherRace = e.SetReady("a", true, e.now) == nil
		got.anotherGame = e.Configure("a", other) == nil
		got.bots = e.AddBot("a", match.Racer{ID: "bot", Bot: "easy"}) == nil
		e.Leave("a", e.now)
		got.leaving = e.Member("a") == nil
		if got != want {
			t.Errorf("%s allows %+v, want %+v", mode, got, want)
		}
	}
}

func TestARoomIsUnchangedByBeingStoredOrNormalizedAgain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := newEvening(rapid.Bool().Draw(t, "public"), rapid.IntRange(1, 4).Draw(t, "seats"))
		for range 30 {
			id := rapid.SampledFrom([]string{"a", "b", "c", "d"}).Draw(t, "who")
			switch rapid.IntRange(0, 4).Draw(t, "what") {
			case 0:
				e.open[id] = false
			case 1:
				e.conclude()
			default:
				_, _ = e.join(id, false), e.SetReady(id, true, e.now) // either may be refused
			}
			e.pass(rapid.SampledFrom([]time.Duration{0, 9 * time.Second, time.Hour}).Draw(t, "wait"))
			e.Normalize(e.now)

			// Otherwise every poll of a quiet room would be a write.
			before, _ := json.Marshal(e.Room)
			var read rooms.Room
			if err := json.Unmarshal(before, &read); err != nil {
				t.Fatal(err)
			}
			read.Normalize(e.now)
			if after, _ := json.Marshal(&read); !bytes.Equal(before, after) {
				t.Fatalf("%s\nbecame\n%s", before, after)
			}
		}
	})
}
