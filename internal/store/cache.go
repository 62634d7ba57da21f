package store

import (
	"hash/maphash"
	"sync"
	"time"
)

// A Cache keeps a record for one to two generations after it was last used. Generations
// pass only while it is in use.
const (
	generationTime = 10 * time.Second
	generationSize = 16 << 10
)

// Cache spares a Table the decoding of a record that it has lately read or written,
// which is most of the cost of reading one. The record is still read, so a Cache is never stale.
type Cache[T any] struct {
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

// NewCache returns a Cache that hands out the copies that clone makes.
func NewCache[T any](clone func(*T) *T) *Cache[T] {
	return &Cache[T]{clone: clone, seed: maphash.MakeSeed()}
}

// get returns the value that data encodes, if it is cached. A nil Cache holds nothing.
func (c *Cache[T]) get(id string, data []byte) (value T, found bool) {
	if c == nil {
		return value, false
	}
	hash := maphash.Bytes(c.seed, data)
	c.mu.Lock()
	known, found := c.young[id]
	if !found {
		known, found = c.old[id]
	}
	found = found && known.hash == hash
	if found {
		c.keep(id, known)
	}
	c.mu.Unlock()
	if !found {
		return value, false
	}
	return *c.clone(known.value), true
}

// add notes that data is the encoding of value, and of nothing more.
func (c *Cache[T]) add(id string, data []byte, value *T) {
	if c == nil {
		return
	}
	known := decoded[T]{maphash.Bytes(c.seed, data), c.clone(value)}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.keep(id, known)
}

func (c *Cache[T]) keep(id string, known decoded[T]) {
	if c.young == nil || len(c.young) >= generationSize || time.Since(c.bornAt) > generationTime {
		c.young, c.old, c.bornAt = map[string]decoded[T]{}, c.young, time.Now()
	}
	c.young[id] = known
}
