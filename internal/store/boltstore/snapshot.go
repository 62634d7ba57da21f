package boltstore

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/impatience-race/impatience/internal/store"
)

// copyPrefix begins the name of a copy of the file that is made for a dump.
const copyPrefix = fileName + ".dump-"

// Snapshot is a store's file, opened for reading only. Its clock stands still.
type Snapshot struct {
	db  *bolt.DB
	now int64
}

var _ store.Dumper = (*Snapshot)(nil)

// OpenSnapshot opens the store in dir without changing it. A folder with no
// store is [fs.ErrNotExist]. No [Store] can be open on dir at the same time.
func OpenSnapshot(dir string) (*Snapshot, error) {
	path := filepath.Join(dir, fileName)
	s, err := openSnapshot(path, time.Now().UnixMilli())
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, fmt.Errorf("%w %s", ErrInUse, dir)
	case err != nil:
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	return s, nil
}

func openSnapshot(path string, now int64) (*Snapshot, error) {
	db, err := openVerified(path)
	if err != nil {
		return nil, err
	}
	err = db.View(func(btx *bolt.Tx) error {
		if btx.Bucket(metaBucket) == nil {
			return errors.New("not a store of Impatience")
		}
		saved, err := prepare(btx)
		now = max(now, saved)
		return err
	})
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &Snapshot{db, now}, nil
}

// Now implements [store.Dumper].
func (s *Snapshot) Now() time.Time { return time.UnixMilli(s.now) }

// Dump implements [store.Dumper].
func (s *Snapshot) Dump(ctx context.Context, parts []store.Part, emit func(int, store.Item) error) error {
	return s.db.View(func(btx *bolt.Tx) error { return newTxn(btx, s.now).dump(ctx, parts, emit) })
}

// Close releases the file.
func (s *Snapshot) Close() error { return s.db.Close() }

// Dump implements [store.Dumper], with every item as it was at one instant. It
// reads from a copy of the file, because bbolt cannot grow its memory map while
// a transaction is open: a slow emit would hold up every write.
func (s *Store) Dump(ctx context.Context, parts []store.Part, emit func(int, store.Item) error) error {
	if err := s.usable(ctx); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(s.path), copyPrefix)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }() // failing that, the next Open does
	now, err := s.copyTo(ctx, file)
	if err = errors.Join(err, file.Close()); err != nil {
		return fmt.Errorf("copy %s: %w", s.path, err)
	}
	snapshot, err := openSnapshot(file.Name(), now)
	if err != nil {
		return err
	}
	defer snapshot.Close()
	return snapshot.Dump(ctx, parts, emit)
}

// copyTo copies the last synced state, and returns the time at which it was current.
func (s *Store) copyTo(ctx context.Context, file *os.File) (now int64, err error) {
	btx, now, err := s.beginRead(ctx)
	if err != nil {
		return 0, err
	}
	s.gate.Release(1)
	_, err = btx.WriteTo(file)
	return now, errors.Join(err, btx.Rollback())
}

// removeCopies reclaims the space of dumps whose process was killed.
func removeCopies(dir string) {
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if strings.HasPrefix(file.Name(), copyPrefix) {
			_ = os.Remove(filepath.Join(dir, file.Name()))
		}
	}
}
