package server

import (
	"slices"
	"sync"
	"time"
)

// workerSweep is how often idle workers are stopped: those unused since the sweep before.
const workerSweep = time.Second

// workers is a goroutine pool that runs sockets' requests on as few goroutines as it can.
//
// During a garbage collection, a goroutine's first allocation costs it about 100 µs
// of marking, however small. Were each socket's own goroutine to handle its moves,
// every move would pay that and a busy node would fall behind. Sockets' stacks also stay small.
type workers struct {
	running sync.WaitGroup

	mu      sync.Mutex
	idle    []chan func() // a stack: the most recently used is last
	unused  int           // how many at the bottom of the stack have been idle since the last sweep
	sweeper *time.Timer   // nil unless a sweep is scheduled
	closed  bool
}

// start runs job at once, on a new goroutine if none is idle.
func (w *workers) start(job func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if last := len(w.idle) - 1; last >= 0 {
		w.idle[last] <- job
		w.idle, w.unused = w.idle[:last], min(w.unused, last)
		return
	}
	jobs := make(chan func(), 1)
	jobs <- job
	w.running.Go(func() {
		for job := range jobs {
			job()
			w.markIdle(jobs)
		}
	})
}

func (w *workers) markIdle(jobs chan func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closed {
		close(jobs)
		return
	}
	w.idle = append(w.idle, jobs)
	if w.sweeper == nil {
		w.sweeper = time.AfterFunc(workerSweep, w.sweep)
	}
}

func (w *workers) sweep() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.stopIdle(w.unused)
	if len(w.idle) > 0 {
		w.sweeper.Reset(workerSweep)
	} else {
		w.sweeper = nil
	}
}

// stopIdle ends the n workers that have been idle longest.
func (w *workers) stopIdle(n int) {
	for _, jobs := range w.idle[:n] {
		close(jobs)
	}
	w.idle = slices.Delete(w.idle, 0, n)
	w.unused = len(w.idle)
}

// close ends the goroutines. No job may be started afterwards.
func (w *workers) close() {
	w.mu.Lock()
	w.closed = true
	w.stopIdle(len(w.idle))
	if w.sweeper != nil {
		w.sweeper.Stop()
	}
	w.mu.Unlock()
	w.running.Wait()
}
