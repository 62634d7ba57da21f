package boltstore

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"time"

	"github.com/impatience-race/impatience/internal/store"
)

// The first byte of a key in a log's bucket says what its row is.
const (
	entryPrefix = 'e'
	lanePrefix  = 's'
)

// entryKey is the key of the entry at offset.
func entryKey(offset int64) []byte {
	return append([]byte{entryPrefix}, pack(offset, nil)...)
}

// laneKey is the key that holds the entryKey of a lane's seq.
func laneKey(lane string, seq int) []byte {
	return append([]byte{lanePrefix}, pack(int64(seq), []byte(lane))...)
}

// entryHead begins an entry's row. The lane, a zero byte and the data follow.
type entryHead struct {
	Sum, PrevSum uint64
	Offset, Seq  int64
	At, ClosesAt int64
}

func packEntry(head entryHead, lane string, data []byte) []byte {
	return pack(head, append([]byte(lane+"\x00"), data...))
}

// encodeEntry returns an entry's row, and the sum that it works out for it.
func encodeEntry(head entryHead, lane string, data []byte) (row []byte, sum uint64) {
	row = packEntry(head, lane, data)
	hash := sha256.Sum256(row[8:])
	copy(row, hash[:8])
	return row, binary.BigEndian.Uint64(row)
}

func decodeEntry(row []byte) (store.Entry, error) {
	head, tail, err := unpack[entryHead](row)
	if err != nil {
		return store.Entry{}, err
	}
	lane, data, ok := bytes.Cut(tail, []byte{0})
	if !ok {
		return store.Entry{}, errors.New("damaged log entry")
	}
	return store.Entry{
		Lane: string(lane), Seq: int(head.Seq), Data: bytes.Clone(data), Offset: int(head.Offset),
		At: time.UnixMilli(head.At), ClosesAt: time.UnixMilli(head.ClosesAt),
		Sum: head.Sum, PrevSum: head.PrevSum,
	}, nil
}
