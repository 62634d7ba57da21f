// Package outbox is the queue between those who have something to tell a client
// and the client's socket. Senders never wait: a client that falls too far behind
// is dropped, and resumes from a snapshot.
package outbox

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/impatience-race/impatience/internal/protocol/wire"
)

const (
	// maxBytes is several times the largest snapshot, that of a full room.
	maxBytes = 512 << 10
	// backlog is how far behind a client may be and still have its requests read.
	// A room's news is shared among its clients, but each answer takes memory of its own.
	backlog = 16 << 10
	// maxWrite bounds the copy of shared frames that a client who does not read can pin.
	maxWrite = 32 << 10
)

// Peer is the socket that an Outbox empties into.
type Peer interface {
	// Write sends frames without blocking, and does not keep them. If the client
	// cannot take them all now, it returns a function that waits until it has.
	Write(frames [][]byte) (finish func() error)
	// Close follows the last Write, and may block.
	Close(why wire.Closing)
	// Closing warns that Close is next, after any Write under way. It must not block.
	Closing()
}

// Source is news that is not queued but asked for at each write, so that it is as
// fresh as can be and seldom needs a write of its own.
type Source interface {
	// Gather adds what the client has yet to hear. It must not use the Outbox,
	// except to pass it to [Pacer.Remind].
	Gather(*Batch)
}

// Outbox is a queue of frames, bounded in bytes. It is safe for concurrent use.
// A sender's own goroutine starts each write, and another finishes one that has to wait.
type Outbox struct {
	peer Peer
	// drains counts the writes that have taken all there was to send.
	drains atomic.Uint32

	// mu is taken before a Source's lock and a Pacer's.
	mu      sync.Mutex
	emptied sync.Cond // or closed
	frames  [][]byte
	size    int
	source  Source
	blocked bool // a goroutine is finishing a write, or closing the peer
	paced   bool // a Pacer has a turn for the frames
	closing *wire.Closing
}

// New returns an empty Outbox.
func New(peer Peer) *Outbox {
	o := &Outbox{peer: peer}
	o.emptied.L = &o.mu
	return o
}

// Send writes frames, after those queued and before the source's. Frames are
// shared, and so must never change.
func (o *Outbox) Send(frames ...[]byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.queue(frames)
	o.flush()
}

// Queue leaves frames to share the write of a Send that the caller is about to make.
func (o *Outbox) Queue(frames ...[]byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.queue(frames)
}

// Follow replaces the Outbox's source. Once it returns, the old one is not asked again.
func (o *Outbox) Follow(source Source) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closing == nil {
		o.source = source
	}
}

// Close ends the socket after the frames already queued. The first reason stands.
func (o *Outbox) Close(why wire.Closing) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.close(why)
	o.flush()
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

func (o *Outbox) queue(frames [][]byte) {
	for _, frame := range frames {
		switch {
		case o.closing != nil:
			return
		case o.size > maxBytes:
			o.abandon()
		default:
			o.frames = append(o.frames, frame)
			o.size += len(frame)
		}
	}
}

// abandon gives up on a client that is not reading.
func (o *Outbox) abandon() {
	o.frames, o.size = nil, 0
	o.close(wire.CloseTooSlow)
}

func (o *Outbox) close(why wire.Closing) {
	if o.closing == nil {
		o.closing, o.source = &why, nil
		o.emptied.Broadcast()
		o.peer.Closing()
	}
}

// flush writes as much as the client will take now, and returns how many bytes that was.
func (o *Outbox) flush() (written int) {
	for drained := false; !drained && !o.blocked; {
		batch := newBatch()
		drained = o.fill(batch)
		if written += batch.size; batch.size > 0 {
			if finish := o.peer.Write(batch.frames); finish != nil {
				o.blocked = true
				go o.await(finish)
			}
		}
		batch.release()
	}
	if o.closing != nil && !o.blocked {
		o.blocked = true
		go o.peer.Close(*o.closing)
	}
	return written
}

// fill moves one write's worth into batch, and reports whether that was everything.
func (o *Outbox) fill(batch *Batch) bool {
	taken := 0
	for ; taken < len(o.frames) && batch.size < maxWrite; taken++ {
		batch.add(o.frames[taken])
	}
	o.frames, o.size = slices.Delete(o.frames, 0, taken), o.size-batch.size
	o.emptied.Broadcast()
	if len(o.frames) > 0 {
		return false
	}
	o.paced = false
	o.drains.Add(1) // before gathering, so that a reminder of later news stands
	if o.source != nil {
		o.source.Gather(batch)
	}
	return true
}

func (o *Outbox) await(finish func() error) {
	err := finish()
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.blocked = false; err != nil {
		o.abandon()
	}
	o.flush()
}
