// Package livetopic serves the live socket's topics. However many clients follow a
// topic, a node reads it once for each change and encodes it once.
package livetopic

import (
	"bytes"
	"context"
	"sync"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/internal/protocol/wire"
)

const (
	pause       = 250 * time.Millisecond // between two readings of a topic
	poll        = 2 * time.Second        // for changes that come with no notice
	readTimeout = 3 * time.Second
)

// Source is where a topic's content comes from.
type Source struct {
	// Read returns the topic's message as it is now.
	Read func(context.Context) ([]byte, error)
	// Subscribe arranges for changed to be called when it may be different.
	Subscribe func(changed func()) (cancel func())
}

// Feed is the topics that a node's clients follow.
type Feed struct {
	pacer   *outbox.Pacer
	running sync.WaitGroup

	mu     sync.Mutex
	topics map[string]*topic
}

// New returns a Feed that tells crowds through pacer.
func New(pacer *outbox.Pacer) *Feed { return &Feed{pacer: pacer, topics: map[string]*topic{}} }

type topic struct {
	name      string
	stop      context.CancelFunc
	latest    []byte // nil until the first reading
	followers map[*outbox.Outbox]struct{}
}

// Follow sends out a topic's message now and after each change, until cancel is
// called. A name must always come with the same source.
func (f *Feed) Follow(name string, source Source, out *outbox.Outbox) (cancel func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	t := f.topics[name]
	if t == nil {
		ctx, stop := context.WithCancel(context.Background())
		t = &topic{name: name, stop: stop, followers: map[*outbox.Outbox]struct{}{}}
		f.topics[name] = t
		f.running.Go(func() { f.watch(ctx, t, source) })
	}
	t.followers[out] = struct{}{}
	if t.latest != nil {
		out.Send(t.latest)
	}
	return func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		delete(t.followers, out)
		if len(t.followers) == 0 {
			t.stop()
			delete(f.topics, name)
		}
	}
}

// Wait returns once nobody follows any topic.
func (f *Feed) Wait() { f.running.Wait() }

func (f *Feed) watch(ctx context.Context, t *topic, source Source) {
	changed := make(chan struct{}, 1)
	defer source.Subscribe(func() {
		select {
		case changed <- struct{}{}:
		default:
		}
	})()
	for {
		f.refresh(ctx, t, source)
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
		select {
		case <-changed:
		case <-time.After(poll - pause):
		case <-ctx.Done():
			return
		}
	}
}

func (f *Feed) refresh(ctx context.Context, t *topic, source Source) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	message, err := source.Read(ctx)
	if err != nil {
		message = wire.TopicError(err, t.name)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if bytes.Equal(message, t.latest) {
		return
	}
	t.latest = message
	for out := range t.followers {
		if len(t.followers) > outbox.Crowd {
			f.pacer.Send(out, message)
		} else {
			out.Send(message)
		}
	}
}
