package testbed

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/impatience-race/impatience/internal/store"
)

// ErrAway is what a real store returns when it cannot be reached.
var ErrAway = store.Unavailable(errors.New("the test has taken the store away"))

// Faulty is one node's connection to a real store, which a test can break.
type Faulty struct {
	store.Store
	// Deaf drops every notice, as a broken subscription would.
	Deaf atomic.Bool
	// Slow makes each reading of records take a millisecond.
	Slow  atomic.Bool
	fault atomic.Pointer[func(key string) error]
}

// BreakWrites calls fault before each Put and Append, with the record's key or the
// log's id. An error that it returns takes the place of the write. nil ends that.
func (f *Faulty) BreakWrites(fault func(key string) error) { f.fault.Store(&fault) }

func (f *Faulty) check(key string) error {
	if fault := f.fault.Load(); fault != nil && *fault != nil {
		return (*fault)(key)
	}
	return nil
}

// GetMany implements [store.Records].
func (f *Faulty) GetMany(ctx context.Context, keys []string) ([]store.Record, error) {
	if f.Slow.Load() {
		time.Sleep(time.Millisecond)
	}
	return f.Store.GetMany(ctx, keys)
}

// Put implements [store.Records].
func (f *Faulty) Put(ctx context.Context, key string, value []byte, expect store.Version, ttl time.Duration) (store.Version, error) {
	if err := f.check(key); err != nil {
		return 0, err
	}
	return f.Store.Put(ctx, key, value, expect, ttl)
}

// Append implements [store.Logs].
func (f *Faulty) Append(ctx context.Context, id string, a store.Append) (store.Entry, error) {
	if err := f.check(id); err != nil {
		return store.Entry{}, err
	}
	return f.Store.Append(ctx, id, a)
}

// Subscribe implements [store.Topics].
func (f *Faulty) Subscribe(topic string, fn func([]byte)) (cancel func()) {
	return f.Store.Subscribe(topic, func(notice []byte) {
		if !f.Deaf.Load() {
			fn(notice)
		}
	})
}

// FollowLog implements [store.Logs].
func (f *Faulty) FollowLog(id string, fn func(*store.Entry)) (cancel func()) {
	return f.Store.FollowLog(id, func(e *store.Entry) {
		if !f.Deaf.Load() {
			fn(e)
		}
	})
}
