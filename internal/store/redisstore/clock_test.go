package redisstore

import (
	"errors"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// A node whose reading is an hour behind is what Redis's clock stepping forward looks like.
func TestLogsIgnoreARedisClockThatStepsForward(t *testing.T) {
	t.Parallel()
	s, ctx := open(t, redistest.Start(t).URL()), t.Context()
	then := s.Now().Add(-time.Hour)
	must(t, s.CreateLog(ctx, "log", then.Add(time.Minute), time.Time{}))
	packed, err := s.run(ctx, logAppendScript, logKeys("log"), then.UnixMilli(), "PUBLISH", s.logChannel("log"), "", "x", 1, "", 0).Text()
	must(t, err)
	if entry, err := decodeEntry([]byte(packed)); err != nil || !entry.At.Equal(then) {
		t.Errorf("got %+v, %v; want the stamp %v", entry, err, then)
	}
}

func TestANodeThatStartsTakesUpTheOthersLead(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	first := open(t, server.URL())
	first.AdvanceClock(first.Now().Add(time.Hour))
	storetest.Eventually(t, "the lead to be stored", func() bool { return server.Do("exists", leadKey) == int64(1) })
	if gap := open(t, server.URL()).Now().Sub(first.Now()); gap.Abs() > time.Minute {
		t.Errorf("the nodes' clocks are %v apart", gap)
	}
}

// A node whose reading is ahead is what Redis's clock stepping back looks like.
func TestLogsHoldWhenRedisClockStepsBack(t *testing.T) {
	t.Parallel()
	url, ctx := redistest.Start(t).URL(), t.Context()
	ahead, behind := open(t, url), open(t, url)
	then := ahead.Now().Add(time.Hour)
	ahead.AdvanceClock(then)

	must(t, behind.CreateLog(ctx, "open", then.Add(time.Hour), time.Time{}))
	for i, s := range []*Store{ahead, behind} {
		if entry, err := s.Append(ctx, "open", store.Append{Lane: "x", Seq: i + 1}); err != nil || entry.At.Before(then) {
			t.Errorf("got %+v, %v; want a stamp from %v", entry, err, then)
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
