package server

import (
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// synctest also fails these if a worker outlives the sockets.

func TestJobsThatBlockHoldUpNoOtherAndLeaveFewWorkers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var ws workers
		var sockets sync.WaitGroup
		began := time.Now()
		for range maxIdleWorkers + 10 {
			sockets.Go(func() { ws.run(func() { time.Sleep(time.Second) }) })
		}
		sockets.Wait()
		if took := time.Since(began); took != time.Second || len(ws.idle) != maxIdleWorkers {
			t.Errorf("jobs of a second took %v, and left %d workers", took, len(ws.idle))
		}
		for range maxIdleWorkers + 10 {
			ws.dismiss()
		}
	})
}

func TestJobsInTurnShareOneWorker(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var ws workers
		defer ws.dismiss()
		done := 0
		for range 3 {
			ws.run(func() { done++ })
		}
		if done != 3 || len(ws.idle) != 1 {
			t.Errorf("%d jobs were done by %d workers, want 3 by 1", done, len(ws.idle))
		}
	})
}
