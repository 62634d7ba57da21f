package backup

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/internal/store/storetest"
)

func TestFetchReachesAServerPastAStaleSocketOnAnyPath(t *testing.T) {
	t.Parallel()
	for _, dir := range []string{t.TempDir(), filepath.Join(t.TempDir(), strings.Repeat("long", 50))} {
		folder := filepath.Join(dir, socketFolder)
		must(t, os.MkdirAll(folder, 0o755))
		must(t, os.WriteFile(filepath.Join(folder, "socket"), nil, 0o600))
		if _, err := Fetch(t.Context(), dir, io.Discard); !errors.Is(err, ErrNoServer) {
			t.Errorf("a stale socket gave %v", err)
		}

		from, into := stocked(t, 0), embedded(t)
		stop, err := Serve(t.Context(), dir, from, quiet)
		must(t, err)
		if info, err := os.Stat(folder); err != nil || info.Mode().Perm() != 0o700 {
			t.Errorf("the socket's folder is %v, %v", info, err)
		}
		var text strings.Builder
		_, err = Fetch(t.Context(), dir, &text)
		stop()
		must(t, err)
		must(t, restore(t, text.String(), into))
		storetest.SameItems(t, contents(t, into), contents(t, from))
		if files, _ := os.ReadDir(dir); len(files) > 0 {
			t.Errorf("%v is left behind", files)
		}
	}
}

type writerFunc func([]byte)

func (f writerFunc) Write(p []byte) (int, error) { f(p); return len(p), nil }

func TestAServerStopsWithoutWaitingForAnExportWhichThenFails(t *testing.T) {
	t.Parallel()
	dir, from := t.TempDir(), embedded(t)
	_, err := from.Put(t.Context(), "more than a socket holds", []byte(strings.Repeat("x", 2<<20)), 0, 0)
	must(t, err)
	stop, err := Serve(t.Context(), dir, from, quiet)
	must(t, err)
	_, err = Fetch(t.Context(), dir, writerFunc(func([]byte) { stop() }))
	if err == nil || !strings.Contains(err.Error(), "did not send a whole backup") {
		t.Errorf("got %v", err)
	}
}
