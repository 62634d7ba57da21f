package outbox

import "sync"

// Batch is the frames of one write.
type Batch struct {
	frames  [][]byte
	size    int
	scratch []byte
}

var batches = sync.Pool{New: func() any { return new(Batch) }}

func newBatch() *Batch { return batches.Get().(*Batch) }

// AppendFrame adds the frame that write appends to a buffer.
func (b *Batch) AppendFrame(write func(buffer []byte) []byte) (size int) {
	start := len(b.scratch)
	b.scratch = write(b.scratch)
	b.add(b.scratch[start:])
	return len(b.scratch) - start
}

func (b *Batch) add(frame []byte) {
	b.frames = append(b.frames, frame)
	b.size += len(frame)
}

func (b *Batch) release() {
	clear(b.frames)
	b.frames, b.size, b.scratch = b.frames[:0], 0, b.scratch[:0]
	batches.Put(b)
}
