package boltstore

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"syscall"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// errDamaged is what an operator is told of a file that cannot be trusted.
var errDamaged = errors.New("the file is damaged, and has been left as it is. " +
	"Move it away, then restore a backup with impatience import, or start with no file for an empty site")

// openVerified opens a file for reading, and reads every page of it. bbolt trusts its
// file: opened for writing, a damaged one panics on a goroutine that nobody can recover.
func openVerified(path string) (*bolt.DB, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if info.Size() == 0 {
		return nil, fmt.Errorf("it is empty: %w", errDamaged)
	}
	db, err := bolt.Open(path, 0o600, &bolt.Options{ReadOnly: true, Timeout: lockWait})
	if _, system := errors.AsType[syscall.Errno](err); system || errors.Is(err, bolterrors.ErrTimeout) {
		return nil, err
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", err, errDamaged)
	}
	if err := db.View(func(btx *bolt.Tx) error { return verify(btx, info.Size()) }); err != nil {
		return nil, errors.Join(fmt.Errorf("%w: %w", err, errDamaged), db.Close())
	}
	return db, nil
}

func verify(btx *bolt.Tx, fileSize int64) (err error) {
	if btx.Size() > fileSize {
		return fmt.Errorf("it has %d of its %d bytes", fileSize, btx.Size())
	}
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a page cannot be read (%v)", cause)
		}
	}()
	return btx.ForEach(func(_ []byte, b *bolt.Bucket) error { return verifyBucket(b) })
}

func verifyBucket(b *bolt.Bucket) error {
	if b == nil {
		return errors.New("a bucket is missing")
	}
	var previous []byte
	return b.ForEach(func(key, value []byte) error {
		if bytes.Compare(previous, key) >= 0 {
			return errors.New("its keys are out of order")
		}
		previous = key
		if value == nil {
			if inner := b.Bucket(key); inner != nil {
				return verifyBucket(inner)
			}
		}
		return nil
	})
}
