package telemetry_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/testkit/telemetrytest"
)

func TestOnlyAnUnavailableStoreCountsAsAStoreError(t *testing.T) {
	for name, c := range map[string]struct {
		err             error
		store, internal int
	}{
		"success":           {nil, 0, 0},
		"a refusal":         {fmt.Errorf("join: %w", refusal.New(refusal.RoomFull, "Full.")), 0, 0},
		"a caller who left": {store.Unavailable(context.Canceled), 0, 0},
		"a silent store":    {fmt.Errorf("read: %w", store.Unavailable(context.DeadlineExceeded)), 1, 0},
		"a busy solver":     {fmt.Errorf("wait for the solver: %w", context.DeadlineExceeded), 0, 1},
		"newer data":        {store.ErrNewerFormat, 0, 1},
	} {
		r := telemetrytest.New()
		r.Failure("cannot do it", c.err, "room", "K7M2QX")
		got := [3]int{r.Count("store_errors_total"), r.Count("internal_errors_total"), r.Logged("cannot do it", "room=K7M2QX")}
		if want := [3]int{c.store, c.internal, c.store + c.internal}; got != want {
			t.Errorf("%s: store errors, internal errors and lines are %v, want %v", name, got, want)
		}
	}
}

func TestAFloodOfOneFailureHidesNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := telemetrytest.New()
		for i := range 250 {
			r.Failure("cannot move", store.Unavailable(fmt.Errorf("move %d", i)))
			r.Skipped(errors.New("room/A is damaged"))
			time.Sleep(100 * time.Millisecond)
		}
		r.Failure("cannot move", errors.New("a bug"))
		got := [4]int{r.Count("store_errors_total"), r.Logged(`error="move `), r.Logged("a bug"), r.Logged("room/A")}
		if want := [4]int{250, 3, 1, 1}; got != want {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}
