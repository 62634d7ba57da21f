package redisstore

import (
	"log/slog"
	"testing"

	"go.uber.org/goleak"

	"github.com/impatience-race/impatience/internal/redistest"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/storetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var quiet = slog.New(slog.DiscardHandler)

func open(t testing.TB, url string) *Store {
	t.Helper()
	s, err := Open(t.Context(), url, quiet)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func conform(t *testing.T, url string) {
	storetest.Run(t, func(t *testing.T) (a, b store.Store) { return open(t, url), open(t, url) })
}

func TestStandaloneConforms(t *testing.T) {
	t.Parallel()
	conform(t, redistest.Start(t).URL())
}
