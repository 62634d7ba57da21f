package outbox

import (
	"slices"
	"time"
)

// turn is a write to be made, unless the Outbox has drained since it was asked for.
type turn struct {
	out    *Outbox
	drains uint32
	due    time.Time
}

// turns is a queue that reuses its memory.
type turns struct {
	all  []turn
	head int // those before it have been popped
}

func (q *turns) len() int    { return len(q.all) - q.head }
func (q *turns) first() turn { return q.all[q.head] }
func (q *turns) push(t turn) { q.all = append(q.all, t) }

func (q *turns) pop() turn {
	t := q.first()
	if q.head++; q.head > q.len() {
		q.all, q.head = slices.Delete(q.all, 0, q.head), 0
	}
	return t
}
