package store

import (
	"bytes"
	"hash/maphash"
	"sync"
	"weak"
)

// Memo spares a Table the decoding of a record that it has just decoded, which is
// most of the cost of reading one. It holds nothing past a garbage collection.
type Memo[T any] struct {
	clone func(*T) *T
	seed  maphash.Seed

	mu     sync.Mutex
	recent [4096]weak.Pointer[decoded[T]] // by a hash of the data
}

type decoded[T any] struct {
	data  []byte
	value T
}

// NewMemo returns a Memo that hands out the copies that clone makes.
func NewMemo[T any](clone func(*T) *T) *Memo[T] {
	return &Memo[T]{clone: clone, seed: maphash.MakeSeed()}
}

// decode is Decode. A nil Memo remembers nothing.
func (m *Memo[T]) decode(data []byte) (T, error) {
	if m == nil {
		return Decode[T](data)
	}
	slot := &m.recent[maphash.Bytes(m.seed, data)%uint64(len(m.recent))]
	m.mu.Lock()
	known := slot.Value()
	m.mu.Unlock()
	if known == nil || !bytes.Equal(known.data, data) {
		value, err := Decode[T](data)
		if err != nil {
			return value, err
		}
		known = &decoded[T]{data, value}
		m.mu.Lock()
		*slot = weak.Make(known)
		m.mu.Unlock()
	}
	return *m.clone(&known.value), nil
}
