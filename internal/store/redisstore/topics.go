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

// reconnectWithin bounds the pause before another try at a pub/sub connection.
// The pause is random so that nodes do not all catch up at the same moment.
const reconnectWithin = 250 * time.Millisecond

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

func (h *broker) subscribe(channel string, fn func([]byte)) (cancel func()) {
	sub := &subscriber{channel: channel, fn: fn}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.all[sub], h.pending[sub] = struct{}{}, true
	h.prompt()
	return func() { h.cancel(sub) }
}

func (h *broker) cancel(sub *subscriber) {
	if sub.cancelled.Swap(true) {
		return
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.all, sub)
	if h.pending[sub] {
		delete(h.pending, sub) // the listener never knew of it
		return
	}
	h.pending[sub] = false
	h.prompt()
}

func (h *broker) prompt() {
	select {
	case h.wake <- struct{}{}:
	default:
	}
}

// take hands the pending changes to the listener.
func (h *broker) take() changes {
	h.mu.Lock()
	defer h.mu.Unlock()
	taken := h.pending
	h.pending = changes{}
	return taken
}

// rewind makes every subscriber new again, for a listener that knows of none.
func (h *broker) rewind() {
	h.mu.Lock()
	defer h.mu.Unlock()
	clear(h.pending)
	for sub := range h.all {
		h.pending[sub] = true
	}
}

func (h *broker) run(ctx context.Context) {
	for first := true; ; first = false {
		l := newListener(h)
		err := l.run(ctx)
		if ctx.Err() != nil {
			return
		}
		// An outage is one line, however many tries it takes.
		if first || l.worked {
			h.log.Warn("Redis pub/sub connection lost", "error", err)
		}
		h.rewind()
		select {
		case <-time.After(rand.N(reconnectWithin)):
		case <-ctx.Done():
			return
		}
	}
}
