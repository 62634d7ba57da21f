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
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
	"golang.org/x/sync/semaphore"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/steady"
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
	log    *slog.Logger
	clock  *steady.Clock
	broker *broker
	writes chan *operation

	// gate is a read-write lock whose waiters honour their contexts. The writer
	// holds all of it from stamping a group until the group is synced, so that a
	// reader never sees what a crash could undo, nor finds a log closed while an
	// earlier append is still on its way in. A slow commit lets readers by: see commit.go.
	gate    *semaphore.Weighted
	indexes map[string]*index // by ranking; guarded by gate
	overdue *overdueCommit    // likewise

	// These belong to the writer. Tests replace commitFile with a slow disk.
	failure    failure
	commitFile func(*bolt.Tx) error

	closing chan struct{}
	workers sync.WaitGroup
	close   func() error
}

var _ store.Portable = (*Store)(nil)

// Open opens the store kept in dir, creating it if need be. A file written by a
// later release is refused with [store.ErrNewerFormat].
func Open(dir string) (*Store, error) { return OpenLogged(dir, slog.New(slog.DiscardHandler)) }

// OpenLogged is Open for a store that logs a full disk and a clock that steps.
func OpenLogged(dir string, log *slog.Logger) (*Store, error) { return openStore(dir, log, true) }

// OpenUnsynced is Open for tests. Its commits do not wait for the disk, so a power cut can damage the file.
func OpenUnsynced(dir string) (*Store, error) {
	return openStore(dir, slog.New(slog.DiscardHandler), false)
}

func openStore(dir string, log *slog.Logger, synced bool) (*Store, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err != nil {
		return nil, fmt.Errorf("create the data folder: %w", err)
	}
	s := &Store{
		path:       filepath.Join(dir, fileName),
		log:        log,
		clock:      steady.New(log),
		commitFile: (*bolt.Tx).Commit,
		broker:     newBroker(),
		writes:     make(chan *operation),
		gate:       semaphore.NewWeighted(wholeGate),
		indexes:    map[string]*index{},
		closing:    make(chan struct{}),
	}
	s.db, err = openForWriting(s.path)
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, fmt.Errorf("%w %s: stop it, or give this one a different data folder", ErrInUse, dir)
	}
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", s.path, err)
	}
	s.db.NoSync = !synced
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
	if at := time.UnixMilli(saved); s.Now().Before(at) {
		s.clock.AdvanceTo(at)
	}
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
	btx, now, err := s.beginRead(ctx)
	if err != nil {
		return err
	}
	defer s.gate.Release(1)
	defer func() { _ = btx.Rollback() }() // it has nothing to undo
	return fn(newTxn(btx, now))
}
