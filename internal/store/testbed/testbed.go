// Package testbed opens real stores for the tests of packages that use one.
package testbed

import (
	"log/slog"
	"testing"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/boltstore"
	"github.com/impatience-race/impatience/internal/store/redisstore"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// Embedded returns an empty embedded store that closes with the test.
func Embedded(t testing.TB) store.Store {
	t.Helper()
	return EmbeddedIn(t, t.TempDir())
}

// EmbeddedIn returns the embedded store in dir, which closes with the test if not before.
// Only a benchmark's store waits for the disk.
func EmbeddedIn(t testing.TB, dir string) store.Store {
	t.Helper()
	open := boltstore.OpenUnsynced
	if _, measured := t.(*testing.B); measured {
		open = boltstore.Open
	}
	st, err := open(dir)
	return opened(t, st, err)
}

// Redis returns a connection to the Redis at url that closes with the test.
func Redis(t testing.TB, url string) store.Store {
	t.Helper()
	st, err := redisstore.Open(t.Context(), url, slog.New(slog.DiscardHandler))
	return opened(t, st, err)
}

func opened(t testing.TB, st store.Store, err error) store.Store {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := st.Close(); err != nil {
			t.Error(err)
		}
	})
	return st
}

// Each runs test in parallel on an empty store of each kind.
func Each(t *testing.T, test func(*testing.T, store.Store)) {
	t.Helper()
	t.Parallel()
	t.Run("embedded", func(t *testing.T) { t.Parallel(); test(t, Embedded(t)) })
	t.Run("redis", func(t *testing.T) { t.Parallel(); test(t, Redis(t, redistest.Start(t).URL())) })
}
