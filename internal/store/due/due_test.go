package due_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/due"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/testkit/telemetrytest"
)

func poll(t *testing.T, queues ...due.Queue) *telemetrytest.Recorder {
	t.Helper()
	r := telemetrytest.New()
	var polling sync.WaitGroup
	polling.Go(func() { due.Poll(t.Context(), r.Telemetry, queues...) })
	t.Cleanup(polling.Wait)
	return r
}

func TestAJobRunsFromItsTimeUntilItIsFinished(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began, ran := time.Now(), make(chan string, 100)
		q := due.Queue{Store: testbed.Embedded(t), Name: "due/test"}
		q.Run = func(ctx context.Context, id string) error {
			ran <- fmt.Sprint(id, " at ", time.Since(began))
			switch {
			case id == "panics" && time.Since(began) < 3*time.Second:
				panic("a bug")
			case id == "fails" && time.Since(began) < 3*time.Second:
				return errors.New("not yet")
			}
			return q.Finish(ctx, id)
		}
		other := due.Queue{Store: q.Store, Name: "due/unknown"}
		err := errors.Join(
			q.Schedule(t.Context(), "panics", began.Add(1100*time.Millisecond)),
			q.Schedule(t.Context(), "fails", began.Add(1200*time.Millisecond)),
			q.Schedule(t.Context(), "works", began.Add(1300*time.Millisecond)),
			q.Schedule(t.Context(), "postponed", began),
			q.Schedule(t.Context(), "postponed", began.Add(5*time.Second)),
			other.Schedule(t.Context(), "left alone", began),
		)
		if err != nil {
			t.Fatal(err)
		}
		r := poll(t, q)
		time.Sleep(time.Minute)

		var got []string
		for len(ran) > 0 {
			got = append(got, <-ran)
		}
		if want := []string{"panics at 2s", "fails at 2s", "works at 2s", "panics at 3s", "fails at 3s", "postponed at 5s"}; !slices.Equal(got, want) {
			t.Errorf("ran %q, want %q", got, want)
		}
		if r.Logged("job=panics", "a bug") != 1 || r.Logged("job=fails", "not yet") != 1 || r.Logged("the store is failing") != 0 {
			t.Error("each failure should be logged with its job, and not as an outage")
		}
		if _, left, _ := q.Store.Range(t.Context(), other.Name, 0, 1); left != 1 {
			t.Error("a job of a kind that this node does not run has gone")
		}
	})
}

// outage is a store whose queues cannot be read for a while.
type outage struct {
	store.Store
	until time.Time
}

func (o outage) RangeUpTo(ctx context.Context, ranking string, score int64, limit int) ([]store.Placed, error) {
	if time.Now().Before(o.until) {
		return nil, testbed.ErrAway
	}
	return o.Store.RangeUpTo(ctx, ranking, score, limit)
}

func TestAnOutageIsLoggedAsItBeginsAndAsItEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := poll(t, due.Queue{Store: outage{testbed.Embedded(t), time.Now().Add(time.Minute)}, Name: "due/test"})
		time.Sleep(2 * time.Minute)
		if got := [3]int{r.Logged("the store is failing"), r.Logged("the store is back"), r.Logged()}; got != [3]int{1, 1, 2} {
			t.Errorf("beginnings, ends and lines in all: %v", got)
		}
	})
}
