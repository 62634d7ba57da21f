package boltstore

import (
	"testing"

	"go.uber.org/goleak"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/storetest"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func open(t testing.TB, dir string) *Store {
	t.Helper()
	s, err := Open(dir)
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

func TestConformance(t *testing.T) {
	storetest.Emptiness(t, open(t, t.TempDir()))
	storetest.Run(t, func(t *testing.T) (a, b store.Store) {
		s := open(t, t.TempDir())
		return s, s
	})
}
