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
	"github.com/impatience-race/impatience/internal/telemetry"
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

// Topics is the topics that a node's clients follow.
type Topics struct {
	pacer     *outbox.Pacer
	telemetry *telemetry.Telemetry
	running   sync.WaitGroup

	mu     sync.Mutex // taken before an Outbox's
	topics map[string]*topic
}

// New returns Topics that writes to large audiences through pacer.
func New(pacer *outbox.Pacer, t *telemetry.Telemetry) *Topics {
	return &Topics{pacer: pacer, telemetry: t, topics: map[string]*topic{}}
}

type topic struct {
	name      string
	stop      context.CancelFunc
	latest    []byte // nil until the first reading
	followers map[*outbox.Outbox]struct{}
}

// Follow sends out a topic's message now and after each change, until cancel is
// called. A name must always come with the same source.
func (ts *Topics) Follow(name string, source Source, out *outbox.Outbox) (cancel func()) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	t := ts.topics[name]
	if t == nil {
		ctx, stop := context.WithCancel(context.Background())
		t = &topic{name: name, stop: stop, followers: map[*outbox.Outbox]struct{}{}}
		ts.topics[name] = t
		ts.running.Go(func() { ts.watch(ctx, t, source) })
	}
	t.followers[out] = struct{}{}
	if t.latest != nil {
		out.Send(t.latest)
	}
	return func() {
		ts.mu.Lock()
		defer ts.mu.Unlock()
		delete(t.followers, out)
		if len(t.followers) == 0 {
			t.stop()
			delete(ts.topics, name)
		}
	}
}

// Wait returns once nobody follows any topic.
func (ts *Topics) Wait() { ts.running.Wait() }

func (ts *Topics) watch(ctx context.Context, t *topic, source Source) {
	changed := make(chan struct{}, 1)
	defer source.Subscribe(func() {
		select {
		case changed <- struct{}{}:
		default:
		}
	})()
	for {
		ts.refresh(ctx, t, source)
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

func (ts *Topics) refresh(ctx context.Context, t *topic, source Source) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	var message []byte
	err := telemetry.Recover(func() (err error) {
		message, err = source.Read(ctx)
		return err
	})
	if err != nil {
		ts.telemetry.Failure("cannot read a live topic", err, "topic", t.name)
		message = wire.TopicError(err, t.name)
	}
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if bytes.Equal(message, t.latest) {
		return
	}
	t.latest = message
	for out := range t.followers {
		if len(t.followers) > outbox.Crowd {
			ts.pacer.Send(out, message)
		} else {
			out.Send(message)
		}
	}
}
