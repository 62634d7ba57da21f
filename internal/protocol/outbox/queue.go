package outbox

import (
	"slices"
	"time"
)

// pendingWrite is a scheduled write. It is skipped if the Outbox has drained in the meantime.
type pendingWrite struct {
	out    *Outbox
	drains uint32
	due    time.Time
}

// writeQueue is a FIFO queue that reuses its memory.
type writeQueue struct {
	all  []pendingWrite
	head int // those before it have been popped
}

func (q *writeQueue) len() int            { return len(q.all) - q.head }
func (q *writeQueue) first() pendingWrite { return q.all[q.head] }
func (q *writeQueue) push(w pendingWrite) { q.all = append(q.all, w) }

func (q *writeQueue) pop() pendingWrite {
	w := q.first()
	q.head++
	if q.head > q.len() {
		q.all, q.head = slices.Delete(q.all, 0, q.head), 0
	}
	return w
}
