package referee_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/match"
)

func TestAMoveIsStoredOnceWhicheverNodeItIsSentTo(t *testing.T) {
	inFakeTime(t, func(s *site) {
		spec := newSpec("ann")
		s.b.store.Deaf.Store(true)
		onA, _ := s.follow(s.a, spec)
		onB, _ := s.follow(s.b, spec)
		s.play(onA, "ann", solution[:2]...)

		for _, c := range []struct {
			what string
			seq  int
			move match.Move
			want refusal.Code
		}{
			{"a repeat, on a node that has not heard of it", 2, solution[1], ""},
			{"an older repeat", 1, solution[0], ""},
			{"another move under a used number", 2, undo, refusal.BadSeq},
			{"a gap", 4, undo, refusal.BadSeq},
			{"cards that have gone", 3, solution[0], refusal.IllegalMove},
		} {
			run, err := onB.Move(s.t.Context(), "ann", c.seq, c.move)
			equal(s.t, c.what, refusal.CodeOf(err), c.want)
			if c.want == "" {
				s.check(err)
				equal(s.t, c.what+": the run's length", run.Seq(), c.seq)
			}
		}
		page, err := s.a.store.ReadLog(s.t.Context(), spec.ID, 0)
		s.check(err)
		equal(s.t, "entries", page.Length, 2)
	})
}

func TestAMoveThatIsJustEarlyWaitsForTheStart(t *testing.T) {
	inFakeTime(t, func(s *site) {
		spec := newSpec("ann")
		spec.StartsAt = spec.StartsAt.Add(251 * time.Millisecond)
		live, _ := s.follow(s.a, spec)
		_, err := live.Move(s.t.Context(), "ann", 1, solution[0])
		equal(s.t, "251 ms early", refusal.CodeOf(err), refusal.NotRacing)
		pass(time.Millisecond)
		s.play(live, "ann", solution[0])
		equal(s.t, "after the start", live.Run("ann").Last().At.Sub(spec.StartsAt), 0)
	})
}

func TestAMoveThatTheStoreDidNotTakeCanBeSentAgain(t *testing.T) {
	inFakeTime(t, func(s *site) {
		live, _ := s.follow(s.a, newSpec("ann"))
		s.a.store.BreakWrites(func(string) error { return testbed.ErrAway })
		_, err := live.Move(s.t.Context(), "ann", 1, solution[0])
		equal(s.t, "the store is blamed", errors.Is(err, store.ErrUnavailable), true)
		equal(s.t, "moves made", live.Run("ann").Seq(), 0)
		s.a.store.BreakWrites(nil)
		s.play(live, "ann", solution[0])
	})
}

func TestANodeThatHearsNothingCatchesUpWithinItsPoll(t *testing.T) {
	inFakeTime(t, func(s *site) {
		spec := newSpec("ann", "bo")
		onA, _ := s.follow(s.a, spec)
		onB, _ := s.follow(s.b, spec)
		s.play(onA, "ann", solution[0])
		pass(0)
		equal(s.t, "by notice", onB.Run("ann").Seq(), 1)
		s.b.store.Deaf.Store(true)
		s.play(onA, "ann", solution[1])
		pass(0)
		equal(s.t, "with the notice lost", onB.Run("ann").Seq(), 1)
		pass(4 * time.Second)
		equal(s.t, "by polling", onB.Run("ann").Seq(), 2)
	})
}

func TestAHintsAnswerIsInTheLog(t *testing.T) {
	inFakeTime(t, func(s *site) {
		spec := newSpec("ann")
		onA, _ := s.follow(s.a, spec)
		s.play(onA, "ann", match.Move{Action: match.Hint})
		onB, _ := s.follow(s.b, spec)
		equal(s.t, "the hint as another node reads it", onB.Run("ann").Last().Suggestion, solution[0].Play)
	})
}

func TestSkippingGivesTheStandingsThatWaitingWould(t *testing.T) {
	t.Parallel()
	standings := make(chan string, 2)
	t.Run("races", func(t *testing.T) {
		for name, skip := range map[string]bool{"skipped": true, "waited for": false} {
			t.Run(name, func(t *testing.T) {
				inFakeTime(t, func(s *site) {
					spec := newSpec("ann", "hard")
					live, _ := s.follow(s.a, spec)
					s.follow(s.b, spec) // both nodes drive the bot
					equal(s.t, "skipping while racing", refusal.CodeOf(live.Skip(s.t.Context(), "ann")), refusal.WrongPhase)
					pass(10 * time.Second)
					s.play(live, "ann", resign)
					wait := 5 * time.Minute
					if skip {
						s.check(live.Skip(s.t.Context(), "ann"))
						wait = 0
					}
					pass(wait)
					bot := s.result(spec).Standings[0]
					standings <- fmt.Sprint(bot.ID, " ", bot.State, bot.Moves, bot.Time.Round(time.Second))
				})
			})
		}
	})
	if !t.Failed() {
		first := <-standings
		equal(t, "the bot's standing", <-standings, first)
		equal(t, "the bot cleared", strings.HasPrefix(first, "hard cleared"), true)
	}
}
