package store

import (
	"hash/maphash"
	"sync"
	"time"
)

// A Memo keeps a record for one to two generations after it was last used. Generations
// pass only while it is in use.
const (
	generationTime = 10 * time.Second
	generationSize = 16 << 10
)

// Memo spares a Table the decoding of a record that it has lately read or written,
// which is most of the cost of reading one. The record is still read, so a Memo is never stale.
type Memo[T any] struct {
	clone func(*T) *T
	seed  maphash.Seed

	mu         sync.Mutex
	young, old map[string]decoded[T] // by id
	bornAt     time.Time
}

type decoded[T any] struct {
	hash  uint64 // of the data
	value *T
}

// NewMemo returns a Memo that hands out the copies that clone makes.
func NewMemo[T any](clone func(*T) *T) *Memo[T] {
	return &Memo[T]{clone: clone, seed: maphash.MakeSeed()}
}

// decode is Decode. A nil Memo remembers nothing.
func (m *Memo[T]) decode(id string, data []byte) (T, error) {
	if m == nil {
		return Decode[T](data)
	}
	if known := m.recall(id, maphash.Bytes(m.seed, data)); known != nil {
		return *m.clone(known), nil
	}
	value, err := Decode[T](data)
	if err == nil {
		m.remember(id, data, &value)
	}
	return value, err
}

func (m *Memo[T]) recall(id string, hash uint64) *T {
	m.mu.Lock()
	defer m.mu.Unlock()
	known, found := m.young[id]
	if !found {
		known = m.old[id]
	}
	if known.value == nil || known.hash != hash {
		return nil
	}
	m.keep(id, known)
	return known.value
}

// remember notes that data is the encoding of value.
func (m *Memo[T]) remember(id string, data []byte, value *T) {
	if m == nil {
		return
	}
	known := decoded[T]{maphash.Bytes(m.seed, data), m.clone(value)}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.keep(id, known)
}

func (m *Memo[T]) keep(id string, known decoded[T]) {
	if m.young == nil || len(m.young) >= generationSize || time.Since(m.bornAt) > generationTime {
		m.young, m.old, m.bornAt = map[string]decoded[T]{}, m.young, time.Now()
	}
	m.young[id] = known
}
