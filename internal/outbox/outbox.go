// Package outbox is the queue between those who have something to tell a client
// and the client's socket. Senders never wait: a client that falls too far behind
// is dropped, and resumes from a snapshot.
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

// Peer is the socket that an Outbox empties into.
type Peer interface {
	// Write sends frames, and may wait for as long as the client takes to read them.
	Write(frames [][]byte) error
	// Close follows the last Write.
	Close(why wire.Closing)
	// Closing warns that Close is next, after any Write under way. It must not block.
	Closing()
}

// Outbox is a queue of frames, bounded in bytes. It is safe for concurrent use.
// It has a goroutine only while it has something to write, which saves an idle
// socket a stack.
type Outbox struct {
	peer Peer

	mu      sync.Mutex
	emptied sync.Cond // or closed
	frames  [][]byte
	size    int
	writing bool // the goroutine is running, or has closed the peer
	paced   bool // a Pacer is going to start it
	closing *wire.Closing
}

// New returns an empty Outbox.
func New(peer Peer) *Outbox {
	o := &Outbox{peer: peer}
	o.emptied.L = &o.mu
	return o
}

// Send queues frames, which are shared and so must never change.
func (o *Outbox) Send(frames ...[]byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.queue(frames)
	o.start()
}

func (o *Outbox) queue(frames [][]byte) {
	for _, frame := range frames {
		switch {
		case o.closing != nil:
			return
		case o.size > maxBytes:
			o.frames = nil
			o.close(wire.CloseTooSlow)
		default:
			o.frames = append(o.frames, frame)
			o.size += len(frame)
		}
	}
}

// Close ends the socket after the frames already queued. The first reason stands.
func (o *Outbox) Close(why wire.Closing) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closing == nil {
		o.close(why)
	}
}

func (o *Outbox) close(why wire.Closing) {
	o.closing = &why
	o.emptied.Broadcast()
	o.peer.Closing()
	o.start()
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

func (o *Outbox) start() {
	if !o.writing && (len(o.frames) > 0 || o.closing != nil) {
		o.writing = true
		go o.write()
	}
}

func (o *Outbox) write() {
	for {
		frames, closing := o.take()
		if len(frames) > 0 && o.peer.Write(frames) != nil {
			o.Close(wire.CloseTooSlow)
		}
		switch {
		case closing != nil:
			o.peer.Close(*closing)
			return
		case len(frames) == 0:
			return
		}
	}
}

// take empties the queue. If it returns nothing, the caller has stopped writing.
func (o *Outbox) take() ([][]byte, *wire.Closing) {
	o.mu.Lock()
	defer o.mu.Unlock()
	frames := o.frames
	o.frames, o.size = nil, 0
	o.writing = len(frames) > 0 || o.closing != nil
	o.emptied.Broadcast()
	return frames, o.closing
}
