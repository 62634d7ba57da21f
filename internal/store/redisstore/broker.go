package redisstore

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// reconnectWithin bounds the pause before another try at a pub/sub connection.
	// The pause is random so that nodes do not all catch up at the same moment.
	reconnectWithin = 250 * time.Millisecond
	// maxBackoff bounds the wait after Redis has refused a command, as a full one does.
	// It refuses writes too, so there are no notices to miss meanwhile.
	maxBackoff = 8 * time.Second
)

type subscriber struct {
	channels  channels
	fn        func([]byte)
	cancelled atomic.Bool
	// displaced is called if the server does not have the slot of the sharded channels, or gives it up.
	displaced func()
}

func (s *subscriber) call(notice []byte) {
	if !s.cancelled.Load() {
		s.fn(notice)
	}
}

// changes are subscribers that have joined (true) or left (false).
type changes map[*subscriber]bool

// broker holds a node's subscribers at one server, and serves them through one listener after another.
type broker struct {
	client   redis.UniversalClient
	log      *slog.Logger
	pongWait time.Duration
	wake     chan struct{}

	mu      sync.Mutex
	all     map[*subscriber]struct{}
	pending changes // what the present listener has yet to learn
}

func newBroker(client redis.UniversalClient, log *slog.Logger, pongWait time.Duration) *broker {
	return &broker{
		client: client, log: log, pongWait: pongWait, wake: make(chan struct{}, 1),
		all: map[*subscriber]struct{}{}, pending: changes{},
	}
}

func (b *broker) subscribe(to channels, fn func([]byte)) (cancel func()) {
	return b.add(&subscriber{channels: to, fn: fn})
}

func (b *broker) add(sub *subscriber) (cancel func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.all[sub], b.pending[sub] = struct{}{}, true
	signal(b.wake)
	return func() { b.cancel(sub) }
}

func (b *broker) cancel(sub *subscriber) {
	if sub.cancelled.Swap(true) {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	delete(b.all, sub)
	if b.pending[sub] {
		delete(b.pending, sub) // the listener never knew of it
		return
	}
	b.pending[sub] = false
	signal(b.wake)
}

// signal wakes whoever waits on wake, without waiting itself.
func signal(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}

// take hands the pending changes to the listener.
func (b *broker) take() changes {
	b.mu.Lock()
	defer b.mu.Unlock()
	taken := b.pending
	b.pending = changes{}
	return taken
}

// resubscribeAll makes every subscriber new again, for a listener that knows of none.
func (b *broker) resubscribeAll() {
	b.mu.Lock()
	defer b.mu.Unlock()
	clear(b.pending)
	for sub := range b.all {
		b.pending[sub] = true
	}
}

func (b *broker) run(ctx context.Context) {
	var backoff time.Duration
	for first := true; ; first = false {
		l := newListener(b)
		err := l.run(ctx)
		if ctx.Err() != nil {
			return
		}
		// An outage is one line, however many tries it takes.
		if first || l.worked {
			b.log.Warn("Redis pub/sub connection lost", "error", err)
		}
		_, refused := errors.AsType[redis.Error](err)
		if l.worked || !refused {
			backoff = 0
		}
		if refused {
			backoff = min(max(2*backoff, reconnectWithin), maxBackoff)
		}
		b.resubscribeAll()
		select {
		case <-time.After(backoff + rand.N(reconnectWithin)):
		case <-ctx.Done():
			return
		}
	}
}
