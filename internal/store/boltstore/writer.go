package boltstore

import (
	"context"
	"math"
	"slices"

	"github.com/impatience-race/impatience/internal/store"
)

const (
	// maxGroup bounds how long one commit keeps readers waiting.
	maxGroup  = 1024
	wholeGate = math.MaxInt32
)

// operation is a write waiting for its group's commit.
type operation struct {
	apply func(*txn) error
	err   error
	done  chan struct{}
}

// write runs apply in the next group and returns once that group is synced.
// apply may run more than once, and after write has given up with its context's
// error: it must own what it reads, and what it sets is valid only on success.
func (s *Store) write(ctx context.Context, apply func(*txn) error) error {
	if err := s.usable(ctx); err != nil {
		return err
	}
	op := &operation{apply: apply, done: make(chan struct{})}
	select {
	case s.writes <- op:
	case <-s.closing:
		return store.ErrShutDown
	case <-ctx.Done():
		return store.Unavailable(ctx.Err())
	}
	select {
	case <-op.done:
		return op.err
	case <-ctx.Done():
		return store.Unavailable(ctx.Err())
	}
}

// commitGroups is the writer. A group is whatever arrived during the previous
// commit, so a lone write waits for nobody and a crowd shares one sync.
func (s *Store) commitGroups() {
	for {
		select {
		case first := <-s.writes:
			group := s.gather(first)
			s.commit(group)
			for _, op := range group {
				close(op.done)
			}
		case <-s.closing:
			return
		}
	}
}

func (s *Store) gather(first *operation) []*operation {
	group := []*operation{first}
	for len(group) < maxGroup {
		select {
		case op := <-s.writes:
			group = append(group, op)
		default:
			return group
		}
	}
	return group
}

// commit sets the err of every operation in group.
func (s *Store) commit(group []*operation) {
	_ = s.gate.Acquire(context.Background(), wholeGate) // fails only with its context
	defer s.gate.Release(wholeGate)
	for {
		failed, err := s.attempt(group)
		if err != nil {
			for _, op := range group {
				op.err = store.Unavailable(err)
			}
		}
		if failed < 0 {
			return
		}
		group = slices.Concat(group[:failed], group[failed+1:])
	}
}

// attempt applies group in one transaction. An operation that fails before
// changing anything harms no other. One that fails halfway ruins the
// transaction: attempt rolls back and returns its index, which is otherwise -1.
func (s *Store) attempt(group []*operation) (failed int, err error) {
	btx, err := s.db.Begin(true)
	if err != nil {
		return -1, err
	}
	defer func() { _ = btx.Rollback() }() // does nothing after a commit

	tx := s.begin(btx)
	for i, op := range group {
		before := tx.changes
		op.err = op.apply(tx)
		if op.err != nil && tx.changes > before {
			return i, nil
		}
	}
	if tx.changes > 0 {
		if err := tx.saveClock(); err != nil {
			return -1, err
		}
		if err := s.sync(btx, tx.now); err != nil {
			return -1, err
		}
	}
	for _, effect := range tx.effects {
		effect()
	}
	return -1, nil
}
