package shared_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/replay/shared"
)

const largest = 200_100

// reader reads from a cache whose values take a while to load.
type reader struct {
	t     *testing.T
	cache *shared.Cache[string]
	takes time.Duration

	loads, abandoned atomic.Int64
}

func inFakeTime(t *testing.T, takes time.Duration, test func(*reader)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		test(&reader{t: t, cache: shared.New[string]("replays"), takes: takes})
	})
}

func (r *reader) get(id string, actions int) (release func(), err error) {
	value, release, err := r.cache.Get(r.t.Context(), id, actions, func(ctx context.Context) (string, error) {
		r.loads.Add(1)
		select {
		case <-time.After(r.takes):
			return "of " + id, nil
		case <-ctx.Done():
			r.abandoned.Add(1)
			return "", ctx.Err()
		}
	})
	if err == nil && value != "of "+id {
		r.t.Errorf("%s has the value %q", id, value)
	}
	return release, err
}

func (r *reader) hold(id string, actions int) (release func()) {
	r.t.Helper()
	release, err := r.get(id, actions)
	if err != nil {
		r.t.Fatalf("%s: %v", id, err)
	}
	return release
}

func (r *reader) refused(id string, actions int, naming string) {
	r.t.Helper()
	if _, err := r.get(id, actions); refusal.CodeOf(err) != refusal.RateLimited || !strings.Contains(err.Error(), naming) {
		r.t.Errorf("%s: got %v, want a refusal that names %q", id, err, naming)
	}
}

func (r *reader) wantLoads(want int64) {
	r.t.Helper()
	if got := r.loads.Load(); got != want {
		r.t.Errorf("%d loads, want %d", got, want)
	}
}

func TestSimultaneousReadersShareOneLoad(t *testing.T) {
	for actions, loadsAfter := range map[int]int64{60: 2, largest: 1} {
		inFakeTime(t, time.Second, func(r *reader) {
			var readers sync.WaitGroup
			for range 100 {
				readers.Go(func() { r.hold("a", actions)() })
			}
			readers.Wait()
			r.wantLoads(1)
			r.hold("a", actions)()
			r.wantLoads(loadsAfter)
			time.Sleep(31 * time.Second)
			r.hold("a", actions)()
			r.wantLoads(loadsAfter + 1)
		})
	}
}

func TestLargeRacesAreRefusedAtOnceAndLeaveRoomForSmallOnes(t *testing.T) {
	inFakeTime(t, time.Second, func(r *reader) {
		release := r.hold("a", largest)
		r.hold("b", largest)
		began := time.Now()
		r.refused("c", largest, "450000 actions")
		if time.Since(began) > 0 {
			t.Error("the refusal was not at once")
		}
		r.hold("b", largest)
		for i := range 39 {
			r.hold(fmt.Sprint("small", i), 5000)
		}
		r.refused("one more", 5000, "600000 actions")
		release()
		r.hold("c", largest)
	})
}

func TestSlowWorkGoesOnOnlyWhileItIsAskedFor(t *testing.T) {
	inFakeTime(t, time.Minute, func(r *reader) {
		r.refused("wanted", 60, "6 s")
		r.refused("forgotten", 60, "6 s")
		for range 2 {
			time.Sleep(15 * time.Second)
			r.refused("wanted", 60, "6 s")
		}
		time.Sleep(15 * time.Second)
		r.hold("wanted", 60)()
		r.wantLoads(2)
		if got := r.abandoned.Load(); got != 1 {
			t.Errorf("%d loads were abandoned, want 1", got)
		}
	})
}

func TestAFailureIsNotKept(t *testing.T) {
	for _, load := range []func(context.Context) (string, error){
		func(context.Context) (string, error) { return "", errors.New("broken") },
		func(context.Context) (string, error) { panic("broken") },
	} {
		inFakeTime(t, 0, func(r *reader) {
			if _, _, err := r.cache.Get(r.t.Context(), "a", largest, load); err == nil || !strings.Contains(err.Error(), "broken") {
				t.Errorf("got %v, want the failure", err)
			}
			r.hold("a", largest)()
		})
	}
}
