package boltstore

import (
	"bytes"
	"context"
	"time"

	"github.com/impatience-race/impatience/internal/store"
)

var versionKey = []byte("version")

// recordHead begins a record's row, and its value follows.
type recordHead struct {
	Version store.Version
	Expires int64
}

// record reads key's row. An expired row has version zero, like a missing one,
// but keeps its expiry, by which it is found in the expiry bucket.
func (tx *txn) record(key string) (recordHead, []byte, error) {
	row := tx.records.Get([]byte(key))
	if row == nil {
		return recordHead{Expires: never}, nil, nil
	}
	head, value, err := unpack[recordHead](row)
	if head.Expires <= tx.now {
		return recordHead{Expires: head.Expires}, nil, err
	}
	return head, value, err
}

// nextVersion returns a version above every one given before, to any key. It
// keeps up with the time in microseconds, as versions do in Redis.
func (tx *txn) nextVersion() (store.Version, error) {
	next := store.Version(tx.now * 1000)
	if row := tx.meta.Get(versionKey); row != nil {
		last, _, err := unpack[store.Version](row)
		if err != nil {
			return 0, err
		}
		next = max(next, last+1)
	}
	return next, tx.put(tx.meta, versionKey, pack(next, nil))
}

// GetMany implements [store.Records].
func (s *Store) GetMany(ctx context.Context, keys []string) ([]store.Record, error) {
	records := make([]store.Record, len(keys))
	err := s.read(ctx, func(tx *txn) error {
		for i, key := range keys {
			head, value, err := tx.record(key)
			if err != nil {
				return err
			}
			records[i] = store.Record{Value: bytes.Clone(value), Version: head.Version}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return records, nil
}

// Put implements [store.Records].
func (s *Store) Put(ctx context.Context, key string, value []byte, expect store.Version, ttl time.Duration) (store.Version, error) {
	value = bytes.Clone(value)
	var head recordHead
	err := s.write(ctx, func(tx *txn) error {
		old, _, err := tx.record(key)
		if err != nil {
			return err
		}
		if old.Version != expect {
			return store.ErrConflict
		}
		if head.Version, err = tx.nextVersion(); err != nil {
			return err
		}
		head.Expires = never
		if ttl != 0 {
			head.Expires = max(tx.now+store.Millis(ttl), 0)
		}
		if err := tx.reschedule(recordKind, key, old.Expires, head.Expires); err != nil {
			return err
		}
		return tx.put(tx.records, []byte(key), pack(head, value))
	})
	if err != nil {
		return 0, err
	}
	return head.Version, nil
}

// Delete implements [store.Records].
func (s *Store) Delete(ctx context.Context, key string, expect store.Version) error {
	return s.write(ctx, func(tx *txn) error {
		head, _, err := tx.record(key)
		if err != nil || head.Version == 0 {
			return err
		}
		if head.Version != expect {
			return store.ErrConflict
		}
		return tx.drop(recordKind, key, head.Expires)
	})
}
