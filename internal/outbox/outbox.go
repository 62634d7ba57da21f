// Package outbox is the queue between those who have something to tell a client
// and the one goroutine that writes to its socket. Senders never wait: a client
// that falls too far behind is dropped, and resumes from a snapshot.
package outbox

import (
	"sync"

	"github.com/impatience-race/impatience/internal/wire"
)

// maxBytes is several times the largest snapshot, that of a full room.
const maxBytes = 512 << 10

// Outbox is a queue of frames, bounded in bytes. It is safe for concurrent use.
type Outbox struct {
	ready   chan struct{}
	onClose func()

	mu      sync.Mutex
	frames  [][]byte
	size    int
	closing *wire.Closing
}

// New returns an empty Outbox. It calls onClose, which must not block, as it closes.
func New(onClose func()) *Outbox {
	return &Outbox{ready: make(chan struct{}, 1), onClose: onClose}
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

// Take waits for frames and empties the queue. With the last of them it returns
// why the socket is to close.
func (o *Outbox) Take() ([][]byte, *wire.Closing) {
	<-o.ready
	o.mu.Lock()
	defer o.mu.Unlock()
	frames := o.frames
	o.frames, o.size = nil, 0
	return frames, o.closing
}

func (o *Outbox) close(why wire.Closing) {
	o.closing = &why
	o.signal()
	o.onClose()
}

func (o *Outbox) signal() {
	select {
	case o.ready <- struct{}{}:
	default:
	}
}
