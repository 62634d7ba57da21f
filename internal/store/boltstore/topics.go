package boltstore

import (
	"bytes"
	"context"
	"errors"
	"sync"
	"sync/atomic"
)

// maxBacklog bounds the memory that a slow subscriber can cost. Beyond it
// notices are dropped, and every subscriber is cued to catch up.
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

func (h *broker) subscribe(channel string, fn func([]byte)) (cancel func()) {
	sub := &subscriber{fn: fn}
	h.enqueue(false, func() {
		if h.channels[channel] == nil {
			h.channels[channel] = map[*subscriber]struct{}{}
		}
		h.channels[channel][sub] = struct{}{}
		sub.call(nil)
	})
	return func() {
		sub.cancelled.Store(true)
		h.enqueue(false, func() {
			delete(h.channels[channel], sub)
			if len(h.channels[channel]) == 0 {
				delete(h.channels, channel)
			}
		})
	}
}

func (h *broker) send(channel string, notice []byte) {
	h.enqueue(true, func() { h.deliver(channel, notice) })
}

func (h *broker) deliver(channel string, notice []byte) {
	for sub := range h.channels[channel] {
		sub.call(notice)
	}
}

func (h *broker) enqueue(droppable bool, step func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if droppable && len(h.backlog) >= maxBacklog {
		h.dropped = true
		return
	}
	h.backlog = append(h.backlog, step)
	select {
	case h.wake <- struct{}{}:
	default:
	}
}

func (h *broker) run(stop <-chan struct{}) {
	for {
		select {
		case <-h.wake:
		case <-stop:
			return
		}
		h.mu.Lock()
		backlog, dropped := h.backlog, h.dropped
		h.backlog, h.dropped = nil, false
		h.mu.Unlock()

		for _, step := range backlog {
			step()
		}
		if dropped {
			for channel := range h.channels {
				h.deliver(channel, nil)
			}
		}
	}
}
