// Package livetopic serves the live socket's topics. However many clients follow a
// topic, and however they spell it, a node reads it once for each change and encodes it once.
package livetopic

import (
	"bytes"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/telemetry"
)

const (
	pause       = 250 * time.Millisecond // between two readings of a topic
	poll        = 2 * time.Second        // for changes that come with no notice
	readTimeout = 3 * time.Second
	// pacedShare lengthens the pause of paced topics, so that a node reads at most 500 a second.
	pacedShare = 2 * time.Millisecond
)

// Source is where a topic's content comes from.
type Source struct {
	// Key identifies the content. Followers of one key share its readings.
	Key string
	// Paced marks a topic of which one client can make many, by varying its query.
	// The more of those a node has, the less often it reads each.
	Paced bool
	// Poll, if set, is how long to go without a reading when nothing says that it has changed.
	Poll time.Duration
	// Read returns the topic's message as it is now, without its "topic" field.
	Read func(context.Context) ([]byte, error)
	// Subscribe arranges for changed to be called when it may be different.
	Subscribe func(changed func()) (cancel func())
}

// Topics is the topics that a node's clients follow.
type Topics struct {
	pacer     *outbox.Pacer
	telemetry *telemetry.Telemetry
	running   sync.WaitGroup
	paced     atomic.Int64 // how many topics are

	mu     sync.Mutex        // taken before an Outbox's
	topics map[string]*topic // by key
}

// New returns Topics that writes to large audiences through pacer.
func New(pacer *outbox.Pacer, t *telemetry.Telemetry) *Topics {
	return &Topics{pacer: pacer, telemetry: t, topics: map[string]*topic{}}
}

type topic struct {
	stop      context.CancelFunc
	changed   chan struct{} // holds a signal while a reading is due
	latest    []byte        // nil until the first reading
	followers map[follower]struct{}
}

func (t *topic) markChanged() {
	select {
	case t.changed <- struct{}{}:
	default:
	}
}

// follower is a client, and what it calls the topic.
type follower struct {
	out  *outbox.Outbox
	name string
}

// Follow sends out a source's message, under name, now and after each change, until cancel is called.
func (ts *Topics) Follow(name string, source Source, out *outbox.Outbox) (cancel func()) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	t := ts.topics[source.Key]
	if t == nil {
		ctx, stop := context.WithCancel(context.Background())
		t = &topic{stop: stop, changed: make(chan struct{}, 1), followers: map[follower]struct{}{}}
		ts.topics[source.Key] = t
		ts.running.Go(func() { ts.watch(ctx, t, source) })
	}
	f := follower{out, name}
	t.followers[f] = struct{}{}
	if t.latest != nil {
		out.Send(wire.WithTopic(t.latest, name))
	}
	return func() {
		ts.mu.Lock()
		defer ts.mu.Unlock()
		delete(t.followers, f)
		if len(t.followers) == 0 {
			t.stop()
			delete(ts.topics, source.Key)
		}
	}
}

// Reread has every topic that may show a player read again, or every topic if playerID is
// empty. A message that has a name also has the id, so no source need say whom it shows.
func (ts *Topics) Reread(playerID string) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	for _, t := range ts.topics {
		if t.latest == nil || bytes.Contains(t.latest, []byte(playerID)) {
			t.markChanged()
		}
	}
}

// Wait returns once nobody follows any topic.
func (ts *Topics) Wait() { ts.running.Wait() }

func (ts *Topics) watch(ctx context.Context, t *topic, source Source) {
	defer source.Subscribe(t.markChanged)()
	if source.Paced {
		ts.paced.Add(1)
		defer ts.paced.Add(-1)
	}
	for {
		interval := poll
		if read := ts.refresh(ctx, t, source); read && source.Poll != 0 {
			interval = source.Poll
		}
		select {
		case <-time.After(ts.pauseFor(source)):
		case <-ctx.Done():
			return
		}
		select {
		case <-t.changed:
		case <-time.After(interval - pause):
		case <-ctx.Done():
			return
		}
	}
}

func (ts *Topics) pauseFor(source Source) time.Duration {
	if !source.Paced {
		return pause
	}
	return max(pause, time.Duration(ts.paced.Load())*pacedShare)
}

// refresh sends a topic's followers its message if that has changed, and reports whether it could be read.
func (ts *Topics) refresh(ctx context.Context, t *topic, source Source) bool {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	var message []byte
	err := telemetry.Recover(func() (err error) {
		message, err = source.Read(ctx)
		return err
	})
	if err != nil {
		ts.telemetry.Failure("cannot read a live topic", err, "topic", source.Key)
		message = wire.Error(err, nil)
	}
	ts.send(t, message)
	return err == nil
}

func (ts *Topics) send(t *topic, message []byte) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if bytes.Equal(message, t.latest) {
		return
	}
	t.latest = message
	frames := map[string][]byte{} // by name
	for f := range t.followers {
		if frames[f.name] == nil {
			frames[f.name] = wire.WithTopic(message, f.name)
		}
		if len(t.followers) > outbox.Crowd {
			ts.pacer.Send(f.out, frames[f.name])
		} else {
			f.out.Send(frames[f.name])
		}
	}
}
