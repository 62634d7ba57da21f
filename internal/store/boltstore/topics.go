package boltstore

import (
	"bytes"
	"context"
	"errors"
	"sync"
	"sync/atomic"
)

// maxBacklog bounds the memory that a slow subscriber can cost. Beyond it
// notices are dropped, and every subscriber is told to catch up.
const maxBacklog = 1 << 16

// Publish implements [store.Topics].
func (s *Store) Publish(ctx context.Context, topic string, notice []byte) error {
	if len(notice) == 0 {
		return errors.New("empty notice")
	}
	if err := s.usable(ctx); err != nil {
		return err
	}
	s.broker.send(topicChannel(topic), bytes.Clone(notice))
	return nil
}

// Subscribe implements [store.Topics].
func (s *Store) Subscribe(topic string, fn func(notice []byte)) (cancel func()) {
	return s.broker.subscribe(topicChannel(topic), fn)
}

func topicChannel(topic string) string { return "topic:" + topic }

// broker calls subscribers from a goroutine of its own, so that a sender never
// waits for them and may hold a lock that they take.
type broker struct {
	mu      sync.Mutex
	backlog []func()
	dropped bool
	wake    chan struct{}

	channels map[string]map[*subscriber]struct{} // touched only by run and its backlog
}

type subscriber struct {
	fn        func([]byte)
	cancelled atomic.Bool
}

func (s *subscriber) call(notice []byte) {
	if !s.cancelled.Load() {
		s.fn(notice)
	}
}

func newBroker() *broker {
	return &broker{wake: make(chan struct{}, 1), channels: map[string]map[*subscriber]struct{}{}}
}

func (b *broker) subscribe(channel string, fn func([]byte)) (cancel func()) {
	sub := &subscriber{fn: fn}
	b.enqueue(false, func() {
		if b.channels[channel] == nil {
			b.channels[channel] = map[*subscriber]struct{}{}
		}
		b.channels[channel][sub] = struct{}{}
		sub.call(nil)
	})
	return func() {
		sub.cancelled.Store(true)
		b.enqueue(false, func() {
			delete(b.channels[channel], sub)
			if len(b.channels[channel]) == 0 {
				delete(b.channels, channel)
			}
		})
	}
}

func (b *broker) send(channel string, notice []byte) {
	b.enqueue(true, func() { b.deliver(channel, notice) })
}

func (b *broker) deliver(channel string, notice []byte) {
	for sub := range b.channels[channel] {
		sub.call(notice)
	}
}

func (b *broker) enqueue(droppable bool, step func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if droppable && len(b.backlog) >= maxBacklog {
		b.dropped = true
		return
	}
	b.backlog = append(b.backlog, step)
	select {
	case b.wake <- struct{}{}:
	default:
	}
}

func (b *broker) run(stop <-chan struct{}) {
	for {
		select {
		case <-b.wake:
		case <-stop:
			return
		}
		b.mu.Lock()
		backlog, dropped := b.backlog, b.dropped
		b.backlog, b.dropped = nil, false
		b.mu.Unlock()

		for _, step := range backlog {
			step()
		}
		if dropped {
			for channel := range b.channels {
				b.deliver(channel, nil)
			}
		}
	}
}
