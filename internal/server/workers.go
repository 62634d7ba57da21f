package server

import "sync"

// maxIdleWorkers is more than the moves that a busy node has waiting on the store.
const maxIdleWorkers = 512

// workers runs sockets' requests on as few goroutines as it can.
//
// During a garbage collection, a goroutine's first allocation costs it about 100 µs
// of marking, however small. Were each socket's own goroutine to handle its moves,
// every move would pay that and a busy node would fall behind. Sockets' stacks also stay small.
type workers struct {
	running sync.WaitGroup

	mu     sync.Mutex
	idle   []chan func() // the last is the one that worked last
	closed bool
}

// start runs job at once, on a new goroutine if none is idle.
func (w *workers) start(job func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if last := len(w.idle) - 1; last >= 0 {
		w.idle[last] <- job
		w.idle = w.idle[:last]
		return
	}
	jobs := make(chan func(), 1)
	jobs <- job
	w.running.Go(func() {
		for job := range jobs {
			job()
			w.rest(jobs)
		}
	})
}

func (w *workers) rest(jobs chan func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closed || len(w.idle) >= maxIdleWorkers {
		close(jobs)
	} else {
		w.idle = append(w.idle, jobs)
	}
}

// close ends the goroutines. No job may be started afterwards.
func (w *workers) close() {
	w.mu.Lock()
	for _, jobs := range w.idle {
		close(jobs)
	}
	w.idle, w.closed = nil, true
	w.mu.Unlock()
	w.running.Wait()
}
