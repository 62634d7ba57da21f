package referee_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/match"
)

// slowOnce is a store whose next reading of a log can be held up.
type slowOnce struct {
	store.Store
	delay atomic.Int64
}

func (s *slowOnce) ReadLog(ctx context.Context, id string, from int) (store.Page, error) {
	time.Sleep(time.Duration(s.delay.Swap(0)))
	return s.Store.ReadLog(ctx, id, from)
}

// Searches take no fake time, so the store uses up the limit in their place.
func TestASkipThatRunsOutOfTimeStillEndsTheRace(t *testing.T) {
	inFakeTime(t, func(s *site) {
		st := &slowOnce{Store: s.a.store.Store}
		spec := newSpec("ann", "hard")
		live, _ := s.follow(s.start(st), spec)
		s.play(live, "ann", resign)
		pass(time.Millisecond)
		st.delay.Store(int64(3100 * time.Millisecond))
		s.check(live.Skip(s.t.Context(), "ann"))
		pass(time.Second)
		bot, _ := s.result(spec).Standing("hard")
		equal(s.t, "the bot", bot.State, match.TimedOut)
	})
}
