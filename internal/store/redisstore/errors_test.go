package redisstore

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/bits"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

func TestOnlyARedisThatCannotServeIsUnavailable(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s, err := Open(t.Context(), server.URL(), slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	expect := func(ctx context.Context, what, key string, unavailable bool) {
		t.Helper()
		_, err := s.Put(ctx, key, []byte("v"), 0, 0)
		if err == nil || errors.Is(err, store.ErrUnavailable) != unavailable {
			t.Errorf("%s: got %v, want an error that is ErrUnavailable: %v", what, err, unavailable)
		}
	}

	server.Do("set", recordKey("damaged"), "no hash")
	expect(t.Context(), "a damaged key", "damaged", false)
	spent, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	expect(spent, "time that was spent elsewhere", "k", false)
	server.Do("config", "set", "maxmemory", "1")
	expect(t.Context(), "a full Redis", "k", true)
	server.Stop()
	expect(t.Context(), "a stopped Redis", "k", true)
}

func TestARefusedSubscriptionIsRetriedWithBackoff(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s, err := Open(t.Context(), server.URL(), slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	server.Do("acl", "setuser", "default", "-subscribe")
	live, began := make(chan struct{}, 1), time.Now()
	defer s.Subscribe("topic", func([]byte) { live <- struct{}{} })()
	time.Sleep(2 * time.Second)

	stats := fmt.Sprint(server.Do("info", "commandstats"))
	tries := 0
	if found := regexp.MustCompile(`cmdstat_subscribe:.*rejected_calls=(\d+)`).FindStringSubmatch(stats); found != nil {
		tries, _ = strconv.Atoi(found[1])
	}
	if most := 2 + bits.Len(uint(time.Since(began)/reconnectWithin)); tries > most {
		t.Errorf("%d tries in %v, want at most %d", tries, time.Since(began), most)
	}
	server.Do("acl", "setuser", "default", "+subscribe")
	select {
	case <-live:
	case <-time.After(4 * maxBackoff):
		t.Error("the subscription never came to life")
	}
}
