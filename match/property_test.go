package match_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/impatience-race/impatience/match"
)

// logged is an entry and whose lane it is in.
type logged struct {
	racer string
	match.Entry
}

// drawLog plays a random race, with moves that the rules may refuse, and returns those that they took.
func drawLog(t *rapid.T, tb *table, racers []string) []logged {
	var log []logged
	now := start
	for range rapid.IntRange(0, 150).Draw(t, "moves") {
		now = now.Add(rapid.SampledFrom([]time.Duration{0, 0, time.Second, 7 * time.Second}).Draw(t, "pause"))
		id := rapid.SampledFrom(racers).Draw(t, "racer")
		run := tb.Run(id)
		moves := []match.Move{{Action: rapid.SampledFrom([]match.Action{match.Undo, match.Restart, match.Hint, match.Rescue, match.Resign}).Draw(t, "action")}}
		switch plays, done := run.Position().Plays(nil), run.Line(); rapid.IntRange(0, 9).Draw(t, "kind") {
		case 0, 1:
		case 2:
			if slices.Equal(done, tb.line[:len(done)]) { // the rest of the winning line, at once
				moves = nil
				for _, play := range tb.line[len(done):] {
					moves = append(moves, match.Move{Action: match.Play, Play: play})
				}
			}
		default:
			if len(plays) > 0 {
				moves[0] = match.Move{Action: match.Play, Play: rapid.SampledFrom(plays).Draw(t, "play")}
			}
		}
		for _, m := range moves {
			if tb.Check(id, m, now) == nil {
				log = append(log, logged{id, match.Entry{Step: match.Step{Move: m}, At: now, Offset: len(log)}})
				tb.Apply(id, log[len(log)-1].Entry)
			}
		}
	}
	return log
}

func TestAnyRaceKeepsItsInvariants(t *testing.T) {
	racers := []string{"ann", "bo", "cy", "di"}
	fresh := newTable(t, false, racers...)
	clears := 0
	rapid.Check(t, func(t *rapid.T) {
		tb := &table{Race: fresh.Clone(), line: fresh.line}
		log := drawLog(t, tb, racers)
		result := tb.Result(tb.EndsAt())

		// Nodes take lanes in different orders, and must agree.
		other := fresh.Clone()
		for _, id := range rapid.Permutation(racers).Draw(t, "lanes") {
			for _, e := range log {
				if e.racer == id {
					other.Apply(id, e.Entry)
				}
			}
		}
		if got := other.Result(other.EndsAt()); !reflect.DeepEqual(got, result) {
			t.Fatalf("lane by lane the result is %+v, and in the log's order %+v", got, result)
		}

		for i, s := range result.Standings {
			run, ahead := tb.Run(s.ID), result.Standings[max(i-1, 0)]
			switch {
			case (s.State == match.Cleared) != (s.BestLeft == 0), s.BestLeft > run.Position().Left(), s.Score < 0:
				t.Fatalf("%+v does not fit a board of %d cards", s, run.Position().Left())
			case s.BestLeft < ahead.BestLeft, s.State == match.Cleared && s.Time < ahead.Time:
				t.Fatalf("%+v is behind %+v", s, ahead)
			case s.Place != i+1 && (s.Place != ahead.Place || s.BestLeft != ahead.BestLeft || s.State == match.Cleared):
				t.Fatalf("row %d has place %d", i+1, s.Place)
			case s.Moves > 0 && !run.Last().At.Before(tb.EndsAt()):
				t.Fatalf("%s moved after the end", s.ID)
			case (result.Spec.Unranked(s) == "") != (s.State == match.Cleared && s.Aids == 0 && s.Time >= 26*400*time.Millisecond):
				t.Fatalf("%+v is unranked for %q", s, result.Spec.Unranked(s))
			}
			if s.State == match.Cleared {
				clears++
			}
		}
	})
	if clears == 0 {
		t.Error("no race had a clear")
	}
}

func TestWhoMaySeeTheBoards(t *testing.T) {
	for rated, want := range map[bool]string{false: "[cleared resigned stranger]", true: "[cleared]"} {
		tb := newTable(t, rated, "racing", "cleared", "resigned")
		tb.play("cleared", time.Minute, 26)
		tb.do("resigned", time.Minute, match.Move{Action: match.Resign})
		viewers := slices.DeleteFunc([]string{"racing", "cleared", "resigned", "stranger"}, func(id string) bool { return !tb.ShowsCardsTo(id) })
		if got := fmt.Sprint(viewers); got != want {
			t.Errorf("rated %v: %s, want %s", rated, got, want)
		}
	}
}
