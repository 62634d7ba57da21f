package boltstore

import (
	"bytes"
	"context"
	"errors"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/impatience-race/impatience/internal/store"
)

// logHead needs no mark for a closed log: the clock never returns to before ClosesAt.
type logHead struct {
	ClosesAt, Expires int64
	Length            int64
	Sum               uint64
}

// log opens a log. An expired one is ErrNotFound, but comes with its bucket and head.
func (tx *txn) log(id string) (*bolt.Bucket, logHead, error) {
	b := tx.logs.Bucket([]byte(id))
	if b == nil {
		return nil, logHead{}, store.ErrNotFound
	}
	head, _, err := unpack[logHead](b.Get(headKey))
	if err == nil && head.Expires <= tx.now {
		err = store.ErrNotFound
	}
	return b, head, err
}

// CreateLog implements [store.Logs].
func (s *Store) CreateLog(ctx context.Context, id string, closesAt, expiresAt time.Time) error {
	return s.write(ctx, func(tx *txn) error {
		expired, old, err := tx.log(id)
		if !errors.Is(err, store.ErrNotFound) {
			return err
		}
		if expired != nil {
			if err := tx.drop(logKind, id, old.Expires); err != nil {
				return err
			}
		}
		b, err := tx.createBucket(tx.logs, id)
		if err != nil {
			return err
		}
		head := logHead{ClosesAt: closesAt.UnixMilli(), Expires: expiryOf(expiresAt)}
		if err := tx.reschedule(logKind, id, never, head.Expires); err != nil {
			return err
		}
		return tx.put(b, headKey, pack(head, nil))
	})
}

// Append implements [store.Logs].
func (s *Store) Append(ctx context.Context, id string, a store.Append) (store.Entry, error) {
	a.Data = bytes.Clone(a.Data)
	var entry store.Entry
	err := s.write(ctx, func(tx *txn) (err error) {
		entry, err = tx.append(id, a)
		return err
	})
	if err != nil {
		return store.Entry{}, err
	}
	return entry, nil
}

func (tx *txn) append(id string, a store.Append) (store.Entry, error) {
	b, head, err := tx.log(id)
	if err != nil {
		return store.Entry{}, err
	}
	if key := b.Get(laneKey(a.Lane, a.Seq)); key != nil {
		stored, err := decodeEntry(b.Get(key))
		if err == nil && !bytes.Equal(stored.Data, a.Data) {
			return store.Entry{}, store.ErrConflict
		}
		return stored, err
	}
	if tx.now >= head.ClosesAt {
		return store.Entry{}, store.ErrClosed
	}
	if a.Seq != 1 && b.Get(laneKey(a.Lane, a.Seq-1)) == nil {
		return store.Entry{}, store.ErrConflict
	}

	if a.CloseWithin > 0 {
		head.ClosesAt = min(head.ClosesAt, tx.now+store.Millis(a.CloseWithin))
	}
	key := entryKey(head.Length)
	row, sum := encodeEntry(entryHead{
		PrevSum: head.Sum, Offset: head.Length, Seq: int64(a.Seq), At: tx.now, ClosesAt: head.ClosesAt,
	}, a.Lane, a.Data)
	head.Length, head.Sum = head.Length+1, sum
	err = errors.Join(
		tx.put(b, key, row),
		tx.put(b, laneKey(a.Lane, a.Seq), key),
		tx.put(b, headKey, pack(head, nil)),
	)
	if err != nil {
		return store.Entry{}, err
	}
	tx.onceSynced(func() { tx.store.broker.send(logChannel(id), row) })
	return decodeEntry(row)
}

// CloseLog implements [store.Logs].
func (s *Store) CloseLog(ctx context.Context, id string) error {
	return s.write(ctx, func(tx *txn) error {
		b, head, err := tx.log(id)
		if err != nil {
			return err
		}
		head.ClosesAt = min(head.ClosesAt, tx.now)
		tx.onceSynced(func() { s.broker.send(logChannel(id), nil) })
		return tx.put(b, headKey, pack(head, nil))
	})
}

// ReadLog implements [store.Logs].
func (s *Store) ReadLog(ctx context.Context, id string, from int) (store.Page, error) {
	var page store.Page
	err := s.read(ctx, func(tx *txn) error {
		b, head, err := tx.log(id)
		if err != nil {
			return err
		}
		page, err = tx.page(b, head, from, store.MaxPage)
		return err
	})
	return page, err
}

func (tx *txn) page(b *bolt.Bucket, head logHead, from, limit int) (store.Page, error) {
	page := store.Page{
		Length: int(head.Length), Sum: head.Sum,
		ClosesAt: time.UnixMilli(head.ClosesAt), Closed: tx.now >= head.ClosesAt,
	}
	c := b.Cursor()
	for key, row := c.Seek(entryKey(int64(max(from, 0)))); len(key) > 0 && key[0] == entryPrefix; key, row = c.Next() {
		if len(page.Entries) == limit {
			break
		}
		entry, err := decodeEntry(row)
		if err != nil {
			return store.Page{}, err
		}
		page.Entries = append(page.Entries, entry)
	}
	return page, nil
}

// ExpireLog implements [store.Logs].
func (s *Store) ExpireLog(ctx context.Context, id string, at time.Time) error {
	return s.write(ctx, func(tx *txn) error {
		b, head, err := tx.log(id)
		if err != nil {
			return err
		}
		if err := tx.reschedule(logKind, id, head.Expires, expiryOf(at)); err != nil {
			return err
		}
		head.Expires = expiryOf(at)
		return tx.put(b, headKey, pack(head, nil))
	})
}

// FollowLog implements [store.Logs].
func (s *Store) FollowLog(id string, fn func(*store.Entry)) (cancel func()) {
	return s.broker.subscribe(logChannel(id), func(row []byte) {
		if row == nil {
			fn(nil)
		} else if entry, err := decodeEntry(row); err == nil {
			fn(&entry)
		}
	})
}

func logChannel(id string) string { return "log:" + id }
