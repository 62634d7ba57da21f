// Package outbox is the queue between those who have something to tell a client
// and the one goroutine that writes to its socket. Senders never wait: a client
// that falls too far behind is dropped, and resumes from a snapshot.
package outbox

import (
	"sync"

	"github.com/impatience-race/impatience/internal/wire"
)

const (
	// maxBytes is several times the largest snapshot, that of a full room.
	maxBytes = 512 << 10
	// backlog is how far behind a client may be and still have its requests read.
	// A room's news is shared among its clients, but each answer takes memory of its own.
	backlog = 16 << 10
)

// Outbox is a queue of frames, bounded in bytes. It is safe for concurrent use.
type Outbox struct {
	ready   chan struct{}
	onClose func()

	mu      sync.Mutex
	emptied sync.Cond // or closed
	frames  [][]byte
	size    int
	closing *wire.Closing
}

// New returns an empty Outbox. It calls onClose, which must not block, as it closes.
func New(onClose func()) *Outbox {
	o := &Outbox{ready: make(chan struct{}, 1), onClose: onClose}
	o.emptied.L = &o.mu
	return o
}

// Send queues frames, which are shared and so must never change.
func (o *Outbox) Send(frames ...[]byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closing != nil {
		return
	}
	for _, frame := range frames {
		if o.size > maxBytes {
			o.frames = nil
			o.close(wire.CloseTooSlow)
			return
		}
		o.frames = append(o.frames, frame)
		o.size += len(frame)
	}
	o.signal()
}

// Close ends the socket after the frames already queued. The first reason stands.
func (o *Outbox) Close(why wire.Closing) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closing == nil {
		o.close(why)
	}
}

// Closed reports whether the socket is ending.
func (o *Outbox) Closed() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.closing != nil
}

// AwaitRoom waits until the queue is short or the socket is ending. It is for the
// socket's own reader, so that a client cannot ask for more than it takes.
func (o *Outbox) AwaitRoom() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for o.size > backlog && o.closing == nil {
		o.emptied.Wait()
	}
}

// Take waits for frames and empties the queue. With the last of them it returns
// why the socket is to close.
func (o *Outbox) Take() ([][]byte, *wire.Closing) {
	<-o.ready
	o.mu.Lock()
	defer o.mu.Unlock()
	frames := o.frames
	o.frames, o.size = nil, 0
	o.emptied.Broadcast()
	return frames, o.closing
}

func (o *Outbox) close(why wire.Closing) {
	o.closing = &why
	o.emptied.Broadcast()
	o.signal()
	o.onClose()
}

func (o *Outbox) signal() {
	select {
	case o.ready <- struct{}{}:
	default:
	}
}
