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

func (s *Store) topicChannel(topic string) string { return s.channels + "topic:" + topic }

// Publish implements [store.Topics].
func (s *Store) Publish(ctx context.Context, topic string, notice []byte) error {
	if len(notice) == 0 {
		return errors.New("empty notice")
	}
	return s.run(ctx, publishScript, []string{s.topicChannel(topic)}, string(notice)).Err()
}

// Subscribe implements [store.Topics].
func (s *Store) Subscribe(topic string, fn func(notice []byte)) (cancel func()) {
	return s.broker.subscribe(s.topicChannel(topic), fn)
}

type subscriber struct {
	channel   string
	fn        func([]byte)
	cancelled atomic.Bool
}

func (s *subscriber) call(notice []byte) {
	if !s.cancelled.Load() {
		s.fn(notice)
	}
}

// changes are subscribers that have joined (true) or left (false).
type changes map[*subscriber]bool

// broker holds a node's subscribers, and serves them through one listener after another.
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

func (b *broker) subscribe(channel string, fn func([]byte)) (cancel func()) {
	sub := &subscriber{channel: channel, fn: fn}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.all[sub], b.pending[sub] = struct{}{}, true
	b.wakeUp()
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
	b.wakeUp()
}

func (b *broker) wakeUp() {
	select {
	case b.wake <- struct{}{}:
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
