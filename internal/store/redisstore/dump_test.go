package redisstore

import (
	"errors"
	"sync"
	"testing"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

func TestADumpThatSpansARestartFails(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s := open(t, server.URL())
	must(t, s.Load(t.Context(), storetest.Samples("", s.Now())))
	restart := sync.OnceFunc(func() {
		server.Restart()
		storetest.Eventually(t, "Redis to be back", func() bool { return s.Ping(t.Context()) == nil })
	})
	err := s.Dump(t.Context(), store.Everything(), func(int, store.Item) error { restart(); return nil })
	if !errors.Is(err, errMoved) {
		t.Errorf("got %v, want %v", err, errMoved)
	}
}
