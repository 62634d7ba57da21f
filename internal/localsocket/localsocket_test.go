package localsocket

import (
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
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
