package boltstore

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/impatience-race/impatience/internal/store"
)

func contents(t *testing.T, s *Store) []byte {
	t.Helper()
	data, err := os.ReadFile(s.String())
	must(t, err)
	return data
}

func TestOpenCreatesAPrivateFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "data")
	s := open(t, dir)
	if want := filepath.Join(dir, "impatience.db"); s.String() != want {
		t.Errorf("the store is at %s, want %s", s, want)
	}
	for _, path := range []string{dir, s.String()} {
		info, err := os.Stat(path)
		must(t, err)
		if info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
	}
}

func TestOpenRefusesAFolderInUse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir, start := t.TempDir(), time.Now()
		first := open(t, dir)
		_, err := Open(dir)
		if err == nil || !strings.Contains(err.Error(), "another Impatience is using "+dir) || time.Since(start) > time.Second {
			t.Fatalf("got %v after %v", err, time.Since(start))
		}
		must(t, first.Close())
		open(t, dir)
	})
}

func TestOpenLeavesANewerLayoutAlone(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	must(t, s.db.Update(func(tx *bolt.Tx) error {
		return tx.Bucket(metaBucket).Put(layoutKey, pack(int64(layout+1), nil))
	}))
	must(t, s.Close())
	before := contents(t, s)
	for range 2 { // the first refusal must let go of the file
		if _, err := Open(dir); !errors.Is(err, store.ErrNewerFormat) {
			t.Fatalf("got %v", err)
		}
	}
	if !bytes.Equal(contents(t, s), before) {
		t.Error("the file changed")
	}
}

func TestOpenNamesAFileItCannotRead(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, fileName)
	must(t, os.WriteFile(path, bytes.Repeat([]byte("not a database "), 2000), 0o600))
	for _, dir := range []string{dir, path} {
		if _, err := Open(dir); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("opening %s gave %v", dir, err)
		}
	}
}

// A copy of the open file is what a killed process leaves behind.
func TestWhatWasAnsweredSurvivesACrash(t *testing.T) {
	s, ctx := open(t, t.TempDir()), t.Context()
	version, err := s.Put(ctx, "key", []byte("value"), 0, time.Hour)
	must(t, err)
	must(t, s.CreateLog(ctx, "log", s.Now().Add(time.Hour), time.Time{}))
	move := store.Append{Lane: "x", Seq: 1, Data: []byte("move")}
	entry, err := s.Append(ctx, "log", move)
	must(t, err)
	for i, member := range []string{"c", "b", "a"} {
		must(t, s.SetRank(ctx, "board", store.Ranked{Member: member, Score: int64(i), Data: []byte(member)}, 1))
	}
	must(t, s.RemoveRank(ctx, "board", "b", 2))
	board, _, err := s.Range(ctx, "board", 0, 10)
	must(t, err)

	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, fileName), contents(t, s), 0o600))
	s = open(t, dir)

	record, err := store.Get(ctx, s, "key")
	must(t, err)
	repeat, err := s.Append(ctx, "log", move)
	must(t, err)
	must(t, s.SetRank(ctx, "board", store.Ranked{Member: "b"}, 1))
	reloaded, _, err := s.Range(ctx, "board", 0, 10)
	must(t, err)
	got, want := []any{record, repeat, reloaded}, []any{store.Record{Value: []byte("value"), Version: version}, entry, board}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}
}

// Every bubble's clock starts at the same instant, so the second finds the wall clock set back.
func TestClockAndVersionsRunOnWhenTheWallClockIsSetBack(t *testing.T) {
	dir := t.TempDir()
	var (
		last    time.Time
		version store.Version
	)
	synctest.Test(t, func(t *testing.T) {
		s := open(t, dir)
		time.Sleep(time.Hour)
		var err error
		version, err = s.Put(t.Context(), "key", nil, 0, 0)
		must(t, err)
		must(t, s.Delete(t.Context(), "key", version))
		time.Sleep(time.Hour)
		last = s.Now()
	})
	synctest.Test(t, func(t *testing.T) {
		s := open(t, dir)
		time.Sleep(time.Second)
		if got, want := s.Now(), last.Add(time.Second); !got.Equal(want) {
			t.Errorf("the clock reads %v, want %v", got, want)
		}
		if next, err := s.Put(t.Context(), "key", nil, 0, 0); err != nil || next <= version {
			t.Errorf("version %d follows %d: %v", next, version, err)
		}
	})
}
