package redisstore

import (
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

func TestClockFollowsRedisWithoutLeadingOrTurningBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c, skew := newClock(), time.Hour
		// read takes a reading whose reply is under way for delay, and returns the clock's lag.
		read := func(delay time.Duration) time.Duration {
			asked := time.Now()
			time.Sleep(delay)
			c.observe(asked.Add(skew), asked, time.Now())
			return time.Now().Add(skew).Sub(time.UnixMilli(c.now()))
		}
		check := func(what string, lag, least, most time.Duration) {
			t.Helper()
			if lag < least || lag > most {
				t.Errorf("%s: the clock lags by %v, want %v to %v", what, lag, least, most)
			}
		}
		const ms = time.Millisecond
		check("first reading", read(40*ms), 0, 40*ms)
		check("quicker reading", read(2*ms), 0, 2*ms)
		check("slower reading", read(900*ms), 0, 3*ms)
		skew += time.Minute
		check("step forward", read(2*ms), 0, 2*ms)
		skew -= time.Second
		check("step back", read(0), -time.Second, -time.Second+2*ms)
		time.Sleep(time.Second)
		check("a second later", read(0), 0, 0)
	})
}

// A node whose reading is ahead is what Redis's clock stepping back looks like.
func TestLogsHoldWhenRedisClockStepsBack(t *testing.T) {
	t.Parallel()
	url, ctx := redistest.Start(t).URL(), t.Context()
	ahead, behind := open(t, url), open(t, url)
	then := ahead.Now().Add(time.Hour)
	ahead.clock.mu.Lock()
	ahead.clock.latest = then.UnixMilli()
	ahead.clock.mu.Unlock()

	must(t, behind.CreateLog(ctx, "open", then.Add(time.Hour), time.Time{}))
	for i, s := range []*Store{ahead, behind} {
		if entry, err := s.Append(ctx, "open", store.Append{Lane: "x", Seq: i + 1}); err != nil || !entry.At.Equal(then) {
			t.Errorf("got %+v, %v; want the stamp %v", entry, err, then)
		}
	}

	must(t, behind.CreateLog(ctx, "closed", then, time.Time{}))
	if page, err := ahead.ReadLog(ctx, "closed", 0); err != nil || !page.Closed {
		t.Fatalf("got %+v, %v", page, err)
	}
	if _, err := behind.Append(ctx, "closed", store.Append{Lane: "x", Seq: 1}); !errors.Is(err, store.ErrClosed) {
		t.Errorf("a log that was read as closed gave %v", err)
	}
}
