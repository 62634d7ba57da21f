package server

import (
	"iter"
	"sync"
)

// maxIdleWorkers is well above the number of moves that a busy node has under way.
const maxIdleWorkers = 512

// workers lends goroutines to sockets, for the answer to one message.
//
// During a garbage collection, each goroutine that allocates must first do a fixed share of
// the marking, however little it allocates. Thousands of sockets that answered on their own
// goroutines would do the whole collection at once, while every move waited. A few
// workers do few shares. They also spare each socket a deep stack.
type workers struct {
	mu   sync.Mutex
	idle []*worker // a stack, so that as few as possible are in use
}

// worker is a coroutine, so a job starts and returns with no wait for the scheduler.
type worker struct {
	job    func()
	resume func() (struct{}, bool)
	stop   func()
}

func newWorker() *worker {
	w := new(worker)
	w.resume, w.stop = iter.Pull(func(yield func(struct{}) bool) {
		for more := true; more; more = yield(struct{}{}) {
			w.job()
		}
	})
	return w
}

// run calls job on a worker, and returns when it does. A job may block, and holds up no other.
func (ws *workers) run(job func()) {
	w := ws.take()
	w.job = job
	w.resume()
	w.job = nil
	ws.put(w)
}

func (ws *workers) take() *worker {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	if len(ws.idle) == 0 {
		return newWorker()
	}
	w := ws.idle[len(ws.idle)-1]
	ws.idle = ws.idle[:len(ws.idle)-1]
	return w
}

func (ws *workers) put(w *worker) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	if len(ws.idle) == maxIdleWorkers {
		w.stop()
		return
	}
	ws.idle = append(ws.idle, w)
}

// dismiss ends one idle worker, if there is one. Each socket calls it as it closes,
// so there are never more workers than sockets.
func (ws *workers) dismiss() {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	if last := len(ws.idle) - 1; last >= 0 {
		ws.idle[last].stop()
		ws.idle = ws.idle[:last]
	}
}
