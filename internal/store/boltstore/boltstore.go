// Package boltstore is the embedded store: one bbolt file, used by one process.
//
// A single goroutine commits writes in groups and answers them once they are
// synced. Every wait is on a channel and every time comes from package time, so
// a Store opened inside a testing/synctest bubble runs on the bubble's clock.
package boltstore

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
	"golang.org/x/sync/semaphore"

	"github.com/impatience-race/impatience/internal/store"
)

const (
	fileName = "impatience.db"
	// lockWait gives a process that is shutting down time to let go of the file.
	lockWait = time.Second
)

// ErrInUse reports a data folder that another process holds.
var ErrInUse = errors.New("another Impatience is using")

// Store is a [store.Store] in a file.
type Store struct {
	path   string
	db     *bolt.DB
	clock  clock
	broker *broker
	writes chan *operation

	// gate is a read-write lock whose waiters honour their contexts. The writer
	// holds all of it from stamping a group until the group is synced, so that a
	// reader never sees what a crash could undo, nor finds a log closed while an
	// earlier append is still on its way in.
	gate    *semaphore.Weighted
	indexes map[string]*index // by ranking; guarded by gate

	closing chan struct{}
	workers sync.WaitGroup
	close   func() error
}

var _ store.Portable = (*Store)(nil)

// Open opens the store kept in dir, creating it if need be. A file written by a
// later release is refused with [store.ErrNewerFormat].
func Open(dir string) (*Store, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("create the data folder: %w", err)
	}
	s := &Store{
		path:    filepath.Join(dir, fileName),
		broker:  newBroker(),
		writes:  make(chan *operation),
		gate:    semaphore.NewWeighted(wholeGate),
		indexes: map[string]*index{},
		closing: make(chan struct{}),
	}
	s.db, err = openForWriting(s.path)
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, fmt.Errorf("%w %s: stop it, or give this one a different data folder", ErrInUse, dir)
	}
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", s.path, err)
	}
	if err := s.db.Update(s.load); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", s.path, err), s.db.Close())
	}
	removeCopies(dir)
	syncFolder(dir)

	s.close = sync.OnceValue(s.shutDown)
	s.workers.Go(s.commitGroups)
	s.workers.Go(s.sweepExpired)
	s.workers.Go(func() { s.broker.run(s.closing) })
	return s, nil
}

// openForWriting verifies the file, if there is one, and opens it.
func openForWriting(path string) (*bolt.DB, error) {
	verified, err := openVerified(path)
	if err == nil {
		err = verified.Close()
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	// An unsynced free list is rebuilt on opening, and spares every commit from writing it.
	return bolt.Open(path, 0o600, &bolt.Options{Timeout: lockWait, NoFreelistSync: true, FreelistType: bolt.FreelistMapType})
}

// load prepares the file and restores what the store keeps in memory.
func (s *Store) load(btx *bolt.Tx) error {
	saved, err := prepare(btx)
	if err != nil {
		return err
	}
	s.clock.start(saved)
	return s.begin(btx).loadIndexes()
}

// syncFolder makes a new file's name as durable as its contents, on the systems
// that can sync a folder.
func syncFolder(dir string) {
	if f, err := os.Open(filepath.Clean(dir)); err == nil {
		_ = f.Sync()
		_ = f.Close()
	}
}

// String returns the path of the store's file.
func (s *Store) String() string { return s.path }

// Now implements [store.Store].
func (s *Store) Now() time.Time { return time.UnixMilli(s.clock.now()) }

// AdvanceClock puts the clock forward to t, if it is behind, for tests that run at another date.
func (s *Store) AdvanceClock(t time.Time) { s.clock.advanceTo(t) }

// Ping implements [store.Store].
func (s *Store) Ping(ctx context.Context) error {
	return s.read(ctx, func(*txn) error { return nil })
}

// Close implements [store.Store]. It may be called more than once.
func (s *Store) Close() error { return s.close() }

func (s *Store) shutDown() error {
	close(s.closing)
	s.workers.Wait()
	err := s.db.Update(func(btx *bolt.Tx) error { return s.begin(btx).saveClock() })
	return errors.Join(err, s.db.Close())
}

// usable reports why a call must not start, if there is a reason.
func (s *Store) usable(ctx context.Context) error {
	select {
	case <-s.closing:
		return store.ErrShutDown
	default:
		return ctx.Err()
	}
}

// read runs fn on the last synced state.
func (s *Store) read(ctx context.Context, fn func(*txn) error) error {
	if err := s.usable(ctx); err != nil {
		return err
	}
	if err := s.gate.Acquire(ctx, 1); err != nil {
		return store.Unavailable(err)
	}
	defer s.gate.Release(1)
	return s.db.View(func(btx *bolt.Tx) error { return fn(s.begin(btx)) })
}
