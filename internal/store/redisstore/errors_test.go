package redisstore

import (
	"context"
	"errors"
	"log/slog"
	"testing"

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
