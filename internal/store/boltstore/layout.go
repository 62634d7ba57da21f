package boltstore

import (
	"encoding/binary"
	"fmt"

	bolt "go.etcd.io/bbolt"

	"github.com/impatience-race/impatience/internal/store"
)

// layout is the version of the arrangement of buckets and rows, which
// docs/contributors/stored-data.md describes.
const layout = 1

var (
	metaBucket     = []byte("meta")
	recordsBucket  = []byte("records")
	logsBucket     = []byte("logs")
	rankingsBucket = []byte("rankings")
	expiryBucket   = []byte("expiry")

	layoutKey = []byte("layout")
	clockKey  = []byte("clock")
	headKey   = []byte("head") // in the bucket of each log and ranking
)

// prepare lays out a new file or checks an old one, and returns its saved clock.
func prepare(btx *bolt.Tx) (clock int64, err error) {
	if meta := btx.Bucket(metaBucket); meta != nil {
		found, _, err := unpack[int64](meta.Get(layoutKey))
		if err != nil {
			return 0, err
		}
		if err := store.CheckVersion("layout", int(found), layout); err != nil {
			return 0, err
		}
		clock, _, err = unpack[int64](meta.Get(clockKey))
		return clock, err
	}
	for _, name := range [][]byte{metaBucket, recordsBucket, logsBucket, rankingsBucket, expiryBucket} {
		if _, err := btx.CreateBucket(name); err != nil {
			return 0, err
		}
	}
	meta := btx.Bucket(metaBucket)
	if err := meta.Put(layoutKey, pack(int64(layout), nil)); err != nil {
		return 0, err
	}
	return 0, meta.Put(clockKey, pack(clock, nil))
}

// pack returns a row: the fields of fixed in big-endian order, then tail. The
// order and the sizes of those fields are therefore part of the layout.
func pack(fixed any, tail []byte) []byte {
	row, err := binary.Append(make([]byte, 0, binary.Size(fixed)+len(tail)), binary.BigEndian, fixed)
	if err != nil {
		panic(err) // fixed is of a type without a fixed size
	}
	return append(row, tail...)
}

// unpack splits what pack joined. The tail shares row's memory, which bbolt
// lends only for the transaction.
func unpack[T any](row []byte) (fixed T, tail []byte, err error) {
	n, err := binary.Decode(row, binary.BigEndian, &fixed)
	if err != nil {
		return fixed, nil, fmt.Errorf("damaged row of %T: %w", fixed, err)
	}
	return fixed, row[n:], nil
}
