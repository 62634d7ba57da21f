package solverqueue

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/impatience-race/impatience/engine"
)

func TestPeopleGoFirstAndCallersTakeTurns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := New()
		q.slots.free = 0
		var order []string
		gone, leave := context.WithCancel(t.Context())
		for name := range strings.FieldsSeq("bots bots bots review ann ann gone bo") {
			ctx := t.Context()
			if name == "gone" {
				ctx = gone
			}
			ctx = WithCaller(ctx, Caller{Name: name, Background: name == "bots" || name == "review"})
			go func() {
				_, _ = withSlot(ctx, q, func(context.Context) (any, error) { order = append(order, name); return nil, nil })
			}()
			synctest.Wait()
		}
		leave()
		synctest.Wait()
		if n := q.Waiting(); n != 7 {
			t.Errorf("%d are waiting, want 7", n)
		}
		q.slots.release()
		synctest.Wait()
		if got, want := strings.Join(order, " "), "ann bo ann bots review bots bots"; got != want || q.slots.free != 1 {
			t.Errorf("served %q, want %q; %d slots are free", got, want, q.slots.free)
		}
	})
}

func TestALongBackgroundSearchHoldsUpNoShortOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := New()
		q.slots.free, q.slow.free = 1, 1
		search := func(c Caller, takes time.Duration) time.Duration {
			began := time.Now()
			_, err := withSlot(WithCaller(t.Context(), c), q, func(ctx context.Context) (any, error) {
				select {
				case <-time.After(takes):
					return nil, nil
				case <-ctx.Done():
					return nil, ctx.Err()
				}
			})
			if err != nil {
				t.Error(err)
			}
			return time.Since(began)
		}
		var bots sync.WaitGroup
		for range 99 {
			bots.Go(func() { search(Caller{Name: "hard", Background: true}, time.Second) })
		}
		for range 100 {
			for _, c := range []Caller{{Name: "hint"}, {Name: "other bots", Background: true}} {
				if took := search(c, time.Millisecond); took > time.Millisecond+2*shortSearch {
					t.Fatalf("%s took %v", c.Name, took)
				}
			}
		}
		bots.Wait()
	})
}

func TestAKnownAnswerNeedsNoSlot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, game := New(), engine.Games()[0]
		want, err := q.Solve(t.Context(), game.Deal(1).Position())
		if err != nil {
			t.Fatal(err)
		}
		q.slots.free = 0
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if got, err := q.Solve(ctx, game.Deal(1).Position()); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, %v", got, err)
		}
		if _, err := q.Solve(ctx, game.Deal(2).Position()); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("another position, with no slot: %v", err)
		}
	})
}
