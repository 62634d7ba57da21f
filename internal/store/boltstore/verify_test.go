package boltstore

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/internal/store"
)

func TestADamagedFileIsRefusedAndLeftAlone(t *testing.T) {
	s := open(t, t.TempDir())
	var items []store.Item
	for i := range 3000 {
		items = append(items, store.Item{Name: fmt.Sprint("key/", i), Record: &store.Record{Value: make([]byte, 200), Version: 1}})
	}
	must(t, s.Load(t.Context(), items))
	must(t, s.Close())
	whole := contents(t, s)
	const page, hole = 4096, 64 << 10

	for name, damaged := range map[string][]byte{
		"empty":            {},
		"a few bytes":      whole[:100],
		"cut short":        whole[:40*page],
		"64 KiB zeroed":    slices.Concat(whole[:40*page], make([]byte, hole), whole[40*page+hole:]),
		"zeroed mid-page":  slices.Concat(whole[:40*page+900], make([]byte, page-900), whole[41*page:]),
		"its start zeroed": slices.Concat(make([]byte, hole), whole[hole:]),
	} {
		dir := t.TempDir()
		path := filepath.Join(dir, fileName)
		must(t, os.WriteFile(path, damaged, 0o600))
		_, openErr := Open(dir)
		_, snapshotErr := OpenSnapshot(dir)
		for _, err := range []error{openErr, snapshotErr} {
			if !errors.Is(err, errDamaged) || !strings.Contains(err.Error(), path) {
				t.Errorf("%s: got %v", name, err)
			}
		}
		if after, _ := os.ReadFile(path); !bytes.Equal(after, damaged) {
			t.Errorf("%s: the file was changed", name)
		}
	}
}
