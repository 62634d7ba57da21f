package boltstore

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/impatience-race/impatience/internal/store"
)

// When a commit fails, as on a full disk, bbolt reads the whole file again to find its
// free pages. That takes seconds for a large one, and this file keeps it from stopping reads.

const (
	// slowCommit is how long readers wait for a commit before they go on without it.
	slowCommit = 100 * time.Millisecond
	// restFactor is how many times as long as a failed commit took passes before the next is tried.
	restFactor = 4
)

// overdueCommit is a commit that readers have stopped waiting for.
type overdueCommit struct {
	id   int           // of its transaction
	now  int64         // its stamp, which is the time for readers until it is done
	done chan struct{} // closed then
}

// failure is why the file cannot be written.
type failure struct {
	err     error
	retryAt time.Time
}

// sync commits a transaction that was stamped now, unless one has only just failed.
// Its caller holds the whole gate.
func (s *Store) sync(btx *bolt.Tx, now int64) error {
	began := time.Now()
	if began.Before(s.failure.retryAt) {
		return s.failure.err
	}
	err := s.commitPastReaders(btx, now)
	if err == nil {
		if s.failure.err != nil {
			s.log.Info("the data file can be written again", "file", s.path)
		}
		s.failure = failure{}
		return nil
	}
	if _, named := errors.AsType[*fs.PathError](err); !named {
		err = fmt.Errorf("write %s: %w", s.path, err)
	}
	if s.failure.err == nil {
		s.log.Error("cannot write the data file: check that its disk has room. Reads go on, and writes resume by themselves", "error", err)
	}
	s.failure = failure{err, time.Now().Add(restFactor * time.Since(began))}
	return err
}

// commitPastReaders commits, and opens the gate for the rest of that if it is slow.
func (s *Store) commitPastReaders(btx *bolt.Tx, now int64) error {
	id, opened := btx.ID(), make(chan struct{})
	timer := time.AfterFunc(slowCommit, func() {
		s.overdue = &overdueCommit{id, now, make(chan struct{})}
		s.gate.Release(wholeGate)
		close(opened)
	})
	err := s.commitFile(btx)
	if !timer.Stop() {
		<-opened
		_ = s.gate.Acquire(context.Background(), wholeGate) // fails only with its context
		close(s.overdue.done)
		s.overdue = nil
	}
	return err
}

// beginRead takes a share of the gate, and returns the last synced state with the
// time at which it is current. The caller releases both.
func (s *Store) beginRead(ctx context.Context) (btx *bolt.Tx, now int64, err error) {
	for {
		if err := s.gate.Acquire(ctx, 1); err != nil {
			return nil, 0, store.Unavailable(err)
		}
		btx, err := s.db.Begin(false)
		overdue := s.overdue
		switch {
		case err != nil:
			s.gate.Release(1)
			return nil, 0, err
		case overdue == nil:
			return btx, s.Now().UnixMilli(), nil
		case btx.ID() < overdue.id:
			return btx, overdue.now, nil
		}
		// The commit is written, and only its last sync is left.
		_ = btx.Rollback()
		s.gate.Release(1)
		select {
		case <-overdue.done:
		case <-ctx.Done():
			return nil, 0, store.Unavailable(ctx.Err())
		}
	}
}
