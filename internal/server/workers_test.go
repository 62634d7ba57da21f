package server

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestWorkersAreReusedAndLetGoWhenNotNeeded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var w workers
		defer w.close()
		expectIdle := func(want int) {
			t.Helper()
			synctest.Wait()
			w.mu.Lock()
			defer w.mu.Unlock()
			if len(w.idle) != want {
				t.Errorf("%d workers are idle, want %d", len(w.idle), want)
			}
		}
		for range 100 {
			w.start(func() { time.Sleep(time.Millisecond) })
		}
		time.Sleep(time.Millisecond)
		expectIdle(100)
		for range 30 {
			w.start(func() {})
			time.Sleep(100 * time.Millisecond)
		}
		expectIdle(1)
		time.Sleep(3 * workerSweep)
		expectIdle(0)
	})
}
