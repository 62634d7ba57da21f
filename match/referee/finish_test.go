package referee_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/match"
)

func TestARaceEndsOnceThoughTwoNodesFollowIt(t *testing.T) {
	inFakeTime(t, func(s *site) {
		spec := newSpec("ann", "bo")
		onA, _ := s.follow(s.a, spec)
		onB, _ := s.follow(s.b, spec)
		pass(20 * time.Second)
		s.play(onA, "ann", solution...)
		pass(match.DefaultFinishWindow - time.Millisecond)
		equal(s.t, "a result within the finish window", onB.Result(), nil)
		pass(time.Millisecond)

		result := s.result(spec)
		equal(s.t, "ended after", result.EndedAt.Sub(spec.StartsAt), 80*time.Second)
		equal(s.t, "the winner", result.Standings[0].Racer, match.Racer{ID: "ann"}) // names are not stored
		equal(s.t, "times rated", result.Standings[0].Rating.Races, 1)
		equal(s.t, "results written", s.a.log.Count("races_ended_total")+s.b.log.Count("races_ended_total"), 1)
		equal(s.t, "both nodes know", onA.View().Settled && onB.View().Settled, true)
		_, err := onB.Move(s.t.Context(), "bo", 1, solution[0])
		equal(s.t, "a late move", refusal.CodeOf(err), refusal.NotRacing)
	})
}

func TestAnotherNodeEndsARaceThatNobodyFollows(t *testing.T) {
	inFakeTime(t, func(s *site) {
		spec := newSpec("ann")
		live, _ := s.follow(s.a, spec)
		s.play(live, "ann", solution[:3]...)
		s.a.stop()
		pass(5*time.Minute - time.Second)
		_, err := s.b.Result(s.t.Context(), spec.ID)
		equal(s.t, "before the limit", refusal.CodeOf(err), refusal.WrongPhase)
		pass(4 * time.Second)

		run := s.result(spec).Standings[0]
		equal(s.t, "the standing", fmt.Sprint(run.State, " ", run.Moves), "timed_out 3")
		equal(s.t, "feeds", s.feeds(), "first second third")
		_, stillDue, err := s.b.store.Range(s.t.Context(), keys.DueRaces, 0, 1)
		s.check(err)
		equal(s.t, "races still due", stillDue, 0)
	})
}

func TestAnotherNodeDrivesTheBotsOfOneThatDied(t *testing.T) {
	inFakeTime(t, func(s *site) {
		spec := newSpec("hard")
		s.follow(s.a, spec)
		pass(10 * time.Second)
		s.a.stop()
		pass(4 * time.Minute)
		equal(s.t, "the bot", s.result(spec).Standings[0].State, match.Cleared)
	})
}

func TestFeedsAreAppliedAgainUntilAllSucceed(t *testing.T) {
	for name, fail := range map[string]func() error{
		"an error": func() error { return errors.New("a bug") },
		"a panic":  func() error { panic("a bug") },
	} {
		t.Run(name, func(t *testing.T) {
			inFakeTime(t, func(s *site) {
				s.failing = fail
				live, _ := s.follow(s.a, newSpec("ann"))
				s.play(live, "ann", resign)
				pass(time.Second)
				equal(s.t, "feeds", s.feeds(), "first second first second third")
				equal(s.t, "settled", live.View().Settled, true)
				equal(s.t, "times rated", live.Result().Standings[0].Rating.Races, 1)
				equal(s.t, "lines with the race and the cause", s.a.log.Logged(live.Spec().ID, "a bug"), 1)
				equal(s.t, "store errors", s.a.log.Count("store_errors_total"), 0)
			})
		})
	}
}

func TestEndingARaceKeepsWhatANewerReleaseStoredInIt(t *testing.T) {
	inFakeTime(t, func(s *site) {
		spec := newSpec("ann")
		live, _ := s.follow(s.a, spec)
		races := store.Table[map[string]any]{Records: s.a.store, Format: keys.Race}
		_, _, err := races.Update(s.t.Context(), spec.ID, func(race *map[string]any, _ bool) error {
			(*race)["spec"].(map[string]any)["cupId"] = "cup"
			return nil
		})
		s.check(err)
		s.play(live, "ann", resign)
		pass(0)

		race, _, err := races.Get(s.t.Context(), spec.ID)
		s.check(err)
		equal(s.t, "settled", race["settled"], any(true))
		equal(s.t, "the new field", race["spec"].(map[string]any)["cupId"], any("cup"))
	})
}
