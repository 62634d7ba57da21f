// Package outbox is the queue of outgoing messages for one client's socket.
// Senders never block: a client that falls too far behind
// is dropped, and resumes from a snapshot.
package outbox

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/impatience-race/impatience/internal/protocol/wire"
)

const (
	// maxBytes is how much may be queued before the client is dropped. It is several
	// times the largest snapshot, that of a full room.
	maxBytes = 512 << 10
	// maxBacklog is how many bytes may be queued before the client's requests stop being read.
	// A room's clients share the memory of a broadcast, but each reply takes its own.
	maxBacklog = 16 << 10
	// maxWrite limits one write. A write copies its frames, and a client that does
	// not read keeps that copy in memory.
	maxWrite = 32 << 10
)

// Peer is the socket that an Outbox writes to.
type Peer interface {
	// Write sends frames without blocking, and does not keep them. If the client
	// cannot take them all now, it returns a function that waits until it has.
	Write(frames [][]byte) (finish func() error)
	// Close follows the last Write, and may block.
	Close(why wire.Closing)
	// Closing warns that Close is next, after any Write under way. It must not block.
	Closing()
}

// Source supplies updates, such as a race's progress, that are not queued but pulled
// at each write. They are then always current, and seldom need a write of their own.
type Source interface {
	// Gather adds the updates that the client has not been sent. It must not use the Outbox,
	// except to pass it to [Pacer.ScheduleFlush].
	Gather(*Batch)
}

// Outbox is a queue of frames, bounded in bytes. It is safe for concurrent use.
// A sender's own goroutine starts each write, and another finishes one that has to wait.
type Outbox struct {
	peer Peer
	// drains counts the writes that emptied the queue. A Pacer compares it, to skip a
	// flush that another write has made needless.
	drains atomic.Uint32

	// mu is taken before a Source's lock and a Pacer's.
	mu      sync.Mutex
	emptied sync.Cond // also signalled on closing
	frames  [][]byte
	size    int
	source  Source
	blocked bool // a goroutine is finishing a write, or closing the peer
	paced   bool // a Pacer has a write pending for the frames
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

// Queue adds frames without writing, so that they share the write of the caller's next Send.
func (o *Outbox) Queue(frames ...[]byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.queue(frames)
}

// SetSource replaces the Outbox's source. Once it returns, the old one is not asked again.
func (o *Outbox) SetSource(source Source) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.closing == nil {
		o.source = source
	}
}

// Close ends the socket after the frames already queued. Only the first call has any effect.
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

// WaitForSpace waits until the queue is short or the socket is ending. It is for the
// socket's own reader, so that a client cannot request replies faster than it reads them.
func (o *Outbox) WaitForSpace() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for o.size > maxBacklog && o.closing == nil {
		o.emptied.Wait()
	}
}

func (o *Outbox) queue(frames [][]byte) {
	for _, frame := range frames {
		switch {
		case o.closing != nil:
			return
		case o.size > maxBytes:
			o.dropSlowClient()
		default:
			o.frames = append(o.frames, frame)
			o.size += len(frame)
		}
	}
}

// dropSlowClient discards the queue and closes the socket of a client that is not reading.
func (o *Outbox) dropSlowClient() {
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
		written += batch.size
		if batch.size > 0 {
			finish := o.peer.Write(batch.frames)
			if finish != nil {
				o.blocked = true
				go o.finishWrite(finish)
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
	o.drains.Add(1) // before gathering, so that a flush scheduled for a later update is not skipped
	if o.source != nil {
		o.source.Gather(batch)
	}
	return true
}

func (o *Outbox) finishWrite(finish func() error) {
	err := finish()
	o.mu.Lock()
	defer o.mu.Unlock()
	o.blocked = false
	if err != nil {
		o.dropSlowClient()
	}
	o.flush()
}
