package server

import (
	"container/list"
	"context"
	"runtime"
	"sync"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

const (
	admitPerProcessor = 128
	// admissionTimeout is less than the browser's, so that no slot goes to a client that has given up.
	admissionTimeout = 5 * time.Second
	// longestTurn frees the slot of a slow join, so that one unavailable shard cannot block all others.
	longestTurn = 500 * time.Millisecond
	// maxParty is how many may share a place in the queue, so that one room cannot keep its front.
	maxParty = 16
)

// admission lets a few connections at a time join their rooms. Thousands at once
// would each get so little of the processor that all timed out, and tried again.
//
// Those for one room wait together, in the place of the first. Its hub then saves them in one
// write, and does not tell each of them about every one who follows.
type admission struct {
	mu      sync.Mutex
	free    int                // turns
	queue   list.List          // of *waiter; empty while a turn is free
	lastFor map[string]*waiter // by room
}

type waiter struct {
	room  string
	place *list.Element // nil once out of the queue
	party int           // how many have shared its place, itself included
	turn  chan struct{} // closed when its turn comes
}

func newAdmission() *admission {
	return &admission{free: admitPerProcessor * runtime.GOMAXPROCS(0), lastFor: map[string]*waiter{}}
}

// enter waits for a turn to join a room.
func (a *admission) enter(ctx context.Context, room string) (leave func(), err error) {
	if w := a.takeTurnOrQueue(room); w != nil && !a.wait(ctx, w) {
		return nil, refusal.New(refusal.Unavailable, "Too many are connecting at once. Try again in a moment.")
	}
	overdue := time.AfterFunc(longestTurn, a.passTurn)
	return func() {
		if overdue.Stop() {
			a.passTurn()
		}
	}, nil
}

// takeTurnOrQueue returns nil if a turn was free.
func (a *admission) takeTurnOrQueue(room string) *waiter {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.free > 0 {
		a.free--
		return nil
	}
	w := &waiter{room: room, party: 1, turn: make(chan struct{})}
	if last := a.lastFor[room]; last != nil && last.party < maxParty {
		w.place, w.party = a.queue.InsertAfter(w, last.place), last.party+1
	} else {
		w.place = a.queue.PushBack(w)
	}
	a.lastFor[room] = w
	return w
}

// wait reports whether w's turn came in time. If not, it leaves the queue.
func (a *admission) wait(ctx context.Context, w *waiter) bool {
	select {
	case <-w.turn:
	case <-ctx.Done():
	case <-time.After(admissionTimeout):
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if w.place == nil {
		return true
	}
	a.dequeue(w)
	return false
}

func (a *admission) passTurn() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.queue.Len() == 0 {
		a.free++
		return
	}
	next := a.queue.Front().Value.(*waiter)
	a.dequeue(next)
	close(next.turn)
}

func (a *admission) dequeue(w *waiter) {
	a.queue.Remove(w.place)
	w.place = nil
	if a.lastFor[w.room] == w {
		delete(a.lastFor, w.room)
	}
}
