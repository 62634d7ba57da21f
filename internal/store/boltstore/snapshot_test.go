package boltstore

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/storetest"
)

func TestADumpIsOfOneInstantAndLeavesNoCopy(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, copyPrefix+"killed"), nil, 0o600))
	s := open(t, dir)
	want := storetest.Samples("", s.Now())
	must(t, s.Load(t.Context(), want))
	var got []store.Item
	must(t, s.Dump(t.Context(), store.Everything(), func(_ int, item store.Item) error {
		got = append(got, item)
		return s.SetRank(t.Context(), "late", store.Ranked{Member: "x"}, 0)
	}))
	storetest.SameItems(t, got, want)
	if files, _ := os.ReadDir(dir); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestASnapshotChangesNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	if _, err := OpenSnapshot(dir); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a folder with no store gave %v", err)
	}
	s := open(t, dir)
	want := storetest.Samples("", s.Now())
	must(t, s.Load(t.Context(), want))
	must(t, s.Close())
	before, err := os.ReadFile(s.path)
	must(t, err)

	snapshot, err := OpenSnapshot(dir)
	must(t, err)
	storetest.SameItems(t, storetest.Dump(t, snapshot, store.Everything()), want)
	must(t, snapshot.Close())
	if after, _ := os.ReadFile(s.path); !bytes.Equal(before, after) {
		t.Error("the file changed")
	}
}
