package redisstore

import (
	"bytes"
	"encoding/binary"
	"errors"
	"time"

	"github.com/impatience-race/impatience/internal/store"
)

var errDamagedLog = errors.New("damaged log")

// decodeEntry reads what log_append.lua packs. The entry keeps b.
func decodeEntry(b []byte) (store.Entry, error) {
	const fixed = 44
	lane, data, ok := bytes.Cut(b[min(fixed, len(b)):], []byte{0})
	if !ok {
		return store.Entry{}, errDamagedLog
	}
	return store.Entry{
		Sum:     binary.BigEndian.Uint64(b),
		PrevSum: binary.BigEndian.Uint64(b[8:]),
		Offset:  int(binary.BigEndian.Uint32(b[16:])),
		Seq:     int(binary.BigEndian.Uint32(b[20:])),
		// The four bytes between link a lane's entries, for the script alone.
		At:       decodeTime(b[28:]),
		ClosesAt: decodeTime(b[36:]),
		Lane:     string(lane),
		Data:     data,
	}, nil
}

// encodeEntry packs an entry as log_append.lua does. previous is the offset of
// the one before it in its lane.
func encodeEntry(e store.Entry, previous int) []byte {
	b := binary.BigEndian.AppendUint64(nil, e.Sum)
	b = binary.BigEndian.AppendUint64(b, e.PrevSum)
	for _, n := range []int{e.Offset, e.Seq, previous} {
		b = binary.BigEndian.AppendUint32(b, uint32(n))
	}
	for _, t := range []time.Time{e.At, e.ClosesAt} {
		b = binary.BigEndian.AppendUint64(b, uint64(t.UnixMilli()))
	}
	return append(append(b, e.Lane+"\x00"...), e.Data...)
}

// decodePage reads the reply of log_read.lua.
func decodePage(reply []string) (store.Page, error) {
	const fixed = 21
	if len(reply) == 0 || len(reply[0]) != fixed {
		return store.Page{}, errDamagedLog
	}
	head := []byte(reply[0])
	page := store.Page{
		Length:   int(binary.BigEndian.Uint32(head)),
		ClosesAt: decodeTime(head[4:]),
		Closed:   head[12] == 1,
		Sum:      binary.BigEndian.Uint64(head[13:]),
	}
	for _, packed := range reply[1:] {
		entry, err := decodeEntry([]byte(packed))
		if err != nil {
			return store.Page{}, err
		}
		page.Entries = append(page.Entries, entry)
	}
	return page, nil
}

func decodeTime(b []byte) time.Time { return time.UnixMilli(decodeInt(b)) }

func decodeInt(b []byte) int64 { return int64(binary.BigEndian.Uint64(b)) }
