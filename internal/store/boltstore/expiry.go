package boltstore

import (
	"context"
	"math"
	"time"
)

const (
	// never is the expiry of what is kept for good.
	never = math.MaxInt64

	sweepEvery = time.Minute
	// sweepBatch bounds how long a sweep holds up the writes in its group.
	sweepBatch = 128
)

type kind uint8

const (
	recordKind  kind = 'r'
	logKind     kind = 'l'
	rankingKind kind = 'k'
)

// expiryKey begins a key in the expiry bucket, and the name of what expires ends it.
// Everything that expires has exactly one such key.
type expiryKey struct {
	At   int64
	Kind kind
}

// expiryOf returns at as an expiry. It is not negative, so its bytes sort by time.
func expiryOf(at time.Time) int64 {
	if at.IsZero() {
		return never
	}
	return max(at.UnixMilli(), 0)
}

// reschedule moves something's key in the expiry bucket.
func (tx *txn) reschedule(k kind, name string, from, to int64) error {
	if from != never {
		if err := tx.delete(tx.expiry, pack(expiryKey{from, k}, []byte(name))); err != nil {
			return err
		}
	}
	if to == never {
		return nil
	}
	return tx.put(tx.expiry, pack(expiryKey{to, k}, []byte(name)), nil)
}

// drop deletes a record, log or ranking whose expiry is expires.
func (tx *txn) drop(k kind, name string, expires int64) error {
	if err := tx.reschedule(k, name, expires, never); err != nil {
		return err
	}
	switch k {
	case logKind:
		return tx.deleteBucket(tx.logs, name)
	case rankingKind:
		tx.onceSynced(func() { delete(tx.store.indexes, name) })
		return tx.deleteBucket(tx.rankings, name)
	default:
		return tx.delete(tx.records, []byte(name))
	}
}

// sweepExpired reclaims the space of what has expired. Reads check expiry for
// themselves, so a sweep that is late or fails costs only space until the next.
func (s *Store) sweepExpired() {
	tick := time.NewTicker(sweepEvery)
	defer tick.Stop()
	for {
		select {
		case <-tick.C:
		case <-s.closing:
			return
		}
		for more := true; more; {
			err := s.write(context.Background(), func(tx *txn) (err error) {
				more, err = tx.sweep()
				return err
			})
			if err != nil {
				break
			}
		}
	}
}

// sweep drops one batch of what has expired, and reports whether more may remain.
func (tx *txn) sweep() (more bool, err error) {
	for range sweepBatch {
		key, _ := tx.expiry.Cursor().First()
		if key == nil {
			return false, nil
		}
		d, name, err := unpack[expiryKey](key)
		if err != nil || d.At > tx.now {
			return false, err
		}
		if err := tx.drop(d.Kind, string(name), d.At); err != nil {
			return false, err
		}
	}
	return true, nil
}
