// Package shared lets the simultaneous readers of a race share what is made from
// its moves, and bounds how much of that a node holds.
package shared

import (
	"context"
	"sync"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/telemetry"
)

// Sizes are in actions. Large races have only a part of the capacity, so that they never keep out the rest.
const (
	capacity      = 600_000
	largeCapacity = 450_000
	largeSize     = 5_000
	minSize       = 200 // what even an empty race counts as
)

const (
	// maxWait is how long a reader waits for a value, and is less than a request may take.
	maxWait = 6 * time.Second
	// linger is how long a value that nobody is reading is kept, or goes on being made.
	linger = 30 * time.Second
)

// Cache holds one kind of value for each race that is being read.
type Cache[T any] struct {
	what string

	mu    sync.Mutex
	items map[string]*item[T]
}

type item[T any] struct {
	size   int
	cancel context.CancelFunc

	loaded chan struct{} // closed once value and err are set
	value  T
	err    error

	readers int
	expiry  *time.Timer // runs while there are no readers
}

func (it *item[T]) large() bool { return it.size > largeSize }

func (it *item[T]) ready() bool {
	select {
	case <-it.loaded:
		return true
	default:
		return false
	}
}

// New returns an empty Cache. what names its values in refusals, as "replays" does.
func New[T any](what string) *Cache[T] {
	return &Cache[T]{what: what, items: map[string]*item[T]{}}
}

// Get returns the value for a race of that many actions, calling load unless it is
// held or on its way. The value counts against the capacity until release is called.
// A reader who does not fit, or has waited too long, is refused as rate limited.
func (c *Cache[T]) Get(ctx context.Context, raceID string, actions int, load func(context.Context) (T, error)) (_ T, release func(), _ error) {
	var none T
	it, err := c.enter(ctx, raceID, max(actions, minSize), load)
	if err != nil {
		return none, nil, err
	}
	release = func() { c.leave(raceID, it) }
	timeout := time.NewTimer(maxWait)
	defer timeout.Stop()
	select {
	case <-it.loaded:
		err = it.err
	case <-timeout.C:
		err = refusal.New(refusal.RateLimited,
			"This race is taking longer to prepare than the %.0f s that a request may wait. Try again in a moment.", maxWait.Seconds())
	case <-ctx.Done():
		err = ctx.Err()
	}
	if err != nil {
		release()
		return none, nil, err
	}
	return it.value, release, nil
}

func (c *Cache[T]) enter(ctx context.Context, id string, size int, load func(context.Context) (T, error)) (*item[T], error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	it := c.items[id]
	if it == nil {
		it = &item[T]{size: size, loaded: make(chan struct{})}
		if err := c.makeRoom(it); err != nil {
			return nil, err
		}
		c.items[id] = it
		// Others may come to wait for the value, so its loading outlives this request.
		ctx, it.cancel = context.WithCancel(context.WithoutCancel(ctx))
		go c.load(ctx, id, it, load)
	}
	it.readers++
	if it.expiry != nil {
		it.expiry.Stop()
		it.expiry = nil
	}
	return it, nil
}

func (c *Cache[T]) load(ctx context.Context, id string, it *item[T], load func(context.Context) (T, error)) {
	it.err = telemetry.Recover(func() (err error) {
		it.value, err = load(ctx)
		return err
	})
	c.mu.Lock()
	defer c.mu.Unlock()
	close(it.loaded)
	if it.err != nil {
		c.drop(id, it)
	}
}

// makeRoom drops values that nobody is reading until a new one fits.
func (c *Cache[T]) makeRoom(next *item[T]) error {
	err := c.checkFits(next)
	for id, it := range c.items {
		if err != nil && it.readers == 0 && it.ready() {
			c.drop(id, it)
			err = c.checkFits(next)
		}
	}
	return err
}

func (c *Cache[T]) checkFits(next *item[T]) error {
	all, large := next.size, next.size
	for _, it := range c.items {
		all += it.size
		if it.large() {
			large += it.size
		}
	}
	switch {
	case next.large() && large > largeCapacity:
		return refusal.New(refusal.RateLimited,
			"Too many %s of long races are being read: the limit is %d actions at once. Try again in a moment.", c.what, largeCapacity)
	case all > capacity:
		return refusal.New(refusal.RateLimited,
			"Too many %s are being read: the limit is %d actions at once. Try again in a moment.", c.what, capacity)
	}
	return nil
}

func (c *Cache[T]) leave(id string, it *item[T]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	it.readers--
	switch {
	case it.readers > 0:
	case it.ready() && (it.err != nil || !it.large()): // a small one is cheap to load again
		c.drop(id, it)
	default:
		it.expiry = time.AfterFunc(linger, func() { c.expire(id, it) })
	}
}

func (c *Cache[T]) expire(id string, it *item[T]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if it.readers == 0 {
		c.drop(id, it)
	}
}

func (c *Cache[T]) drop(id string, it *item[T]) {
	it.cancel()
	if it.expiry != nil {
		it.expiry.Stop() // or it would keep the value in memory
	}
	if c.items[id] == it {
		delete(c.items, id)
	}
}
