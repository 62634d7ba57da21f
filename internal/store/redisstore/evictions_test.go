package redisstore

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

func TestARankingOutlivesTheEvictionOfEitherKey(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s, ctx := open(t, server.URL()), t.Context()
	for part, survivors := range map[string]string{"order": "low high ", "members": ""} {
		for use, c := range map[string]struct {
			call func(name string) error
			adds string
		}{
			"range": {call: func(name string) error { _, _, err := s.Range(ctx, name, 0, 9); return err }},
			"find":  {call: func(name string) error { _, err := s.Ranks(ctx, name, []string{"low"}); return err }},
			"write": {func(name string) error { return s.SetRank(ctx, name, store.Ranked{Member: "new", Score: 9}, 1) }, "new "},
		} {
			name := part + "/" + use
			must(t, errors.Join(
				s.SetRank(ctx, name, store.Ranked{Member: "high", Score: 7, Data: []byte("1 2")}, 1),
				s.SetRank(ctx, name, store.Ranked{Member: "low", Score: -1 << 52, Tie: 3}, 1),
				s.RemoveRank(ctx, name, "removed", 1),
				s.ExpireRanking(ctx, name, s.Now().Add(time.Hour)),
			))
			server.Do("del", key("ranking", name, part))
			must(t, c.call(name))

			members, size, err := s.Range(ctx, name, 0, 9)
			var got strings.Builder
			for _, m := range members {
				fmt.Fprint(&got, m.Member, " ")
			}
			if want := survivors + c.adds; err != nil || got.String() != want || size != len(members) {
				t.Errorf("%s: got %q of %d, %v; want %q", name, &got, size, err, want)
			}
			if part == "order" && server.Do("pttl", key("ranking", name, part)).(int64) < 0 {
				t.Errorf("%s: the order has lost its expiry", name)
			}
		}
	}
}

func TestEvictionIsLoggedOnce(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t, "maxmemory-policy allkeys-lru")
	s, log := openLogged(t, server.URL())
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		s.watchEvictions(ctx, time.Millisecond)
	}()
	const line = "has evicted keys"
	for range 3 {
		server.Do("set", "ballast", "x")
		server.Do("config", "set", "maxmemory", 1)
		storetest.Eventually(t, "an eviction", func() bool { return server.Do("dbsize") == int64(0) })
		server.Do("config", "set", "maxmemory", 0)
		storetest.Eventually(t, "the log to say so", func() bool { return strings.Contains(log.String(), line) })
	}
	stop()
	<-stopped
	if n := strings.Count(log.String(), line); n != 1 {
		t.Errorf("it is logged %d times:\n%s", n, log)
	}
}
