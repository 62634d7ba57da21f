package backup

import (
	"errors"
	"io"
	"net"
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
		killed, err := listen(t.Context(), folder)
		must(t, err)
		must(t, errors.Join(killed.Close(), os.Chmod(folder, 0o755)))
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

func TestALinkStandsInForALongPath(t *testing.T) {
	t.Parallel()
	folder := filepath.Join(t.TempDir(), strings.Repeat("long", 50))
	listener, err := listen(t.Context(), folder)
	must(t, err)
	defer listener.Close()
	alias, release, err := aliasByLink(folder)
	must(t, err)
	conn, err := new(net.Dialer).DialContext(t.Context(), "unix", filepath.Join(alias, socketName))
	must(t, err)
	must(t, conn.Close())
	release()
	if _, err := os.Stat(filepath.Dir(alias)); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("the link's folder gave %v", err)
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
