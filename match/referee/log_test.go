package referee_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/match"
	"github.com/impatience-race/impatience/match/referee"
)

func TestALogOfSeveralPagesIsCaughtUpWithEndedAndReadBack(t *testing.T) {
	inFakeTime(t, func(s *site) {
		var ids []string
		for i := range 100 {
			ids = append(ids, fmt.Sprint("racer", i))
		}
		spec := newSpec(ids...)
		live, _ := s.follow(s.a, spec)
		everyone := func(moves ...match.Move) {
			var racers sync.WaitGroup
			for _, id := range ids {
				racers.Go(func() { s.play(live, id, moves...) })
			}
			racers.Wait()
			pass(time.Second)
		}
		everyone(solution[:store.MaxPage/100]...)
		everyone(undo)

		late, _ := s.follow(s.b, spec)
		for _, id := range ids {
			equal(s.t, "the late node's board of "+id, late.Run(id).Position(), live.Run(id).Position())
		}
		everyone(resign)

		result := s.result(spec)
		log, err := s.b.ReadLog(s.t.Context(), result)
		s.check(err)
		for _, id := range ids {
			want := live.Run(id).History()
			got := log.Run(id).History()
			equal(s.t, "the moves of "+id, len(got), len(want))
			for i, run := range got {
				equal(s.t, "a position", run.Position(), want[i].Position())
				equal(s.t, "an entry", fmt.Sprint(run.Last()), fmt.Sprint(want[i].Last()))
			}
		}
	})
}

func TestOnlySoManyLongSettledRacesAreFoldedAgain(t *testing.T) {
	inFakeTime(t, func(s *site) {
		settled := func(actions int) match.Spec {
			spec := newSpec("ann")
			spec.ID = uuid.NewString()
			live, release := s.follow(s.a, spec)
			s.play(live, "ann", resign)
			release()
			pass(5 * time.Second)
			_, err := s.a.Amend(s.t.Context(), spec.ID, func(r *match.Result) error {
				r.Standings[0].Moves = actions // the limit goes by the result, so the log need not be as long
				return nil
			})
			s.check(err)
			return spec
		}
		first, second, ordinary := settled(200_100), settled(200_100), settled(20_000)

		live, release := s.follow(s.b, first)
		pass(time.Second)
		equal(s.t, "the first has its result", live.Result() != nil, true)
		_, _, err := s.b.Follow(s.t.Context(), second, func(referee.View) {})
		equal(s.t, "the second", refusal.CodeOf(err), refusal.RateLimited)
		s.follow(s.b, ordinary)
		s.follow(s.b, first)

		_, releaseOnA := s.follow(s.a, first)
		release()
		releaseOnA()
		pass(time.Second)
		s.follow(s.a, second)
	})
}
