package server_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store"
)

// hiccup is a store whose next few readings of a log fail.
type hiccup struct {
	store.Store
	fails atomic.Int64
}

func (h *hiccup) ReadLog(ctx context.Context, id string, from int) (store.Page, error) {
	if h.fails.Add(-1) >= 0 {
		return store.Page{}, errDead
	}
	return h.Store.ReadLog(ctx, id, from)
}

func TestACountdownIsHeardPromptlyAfterAHiccupAtTheStart(t *testing.T) {
	inFakeTime(t, func(w *world) {
		flaky := &hiccup{Store: w.open()}
		w.a.stop()
		w.a = w.newNode(flaky)
		_, clients := w.gather(exit, "Ann")
		time.Sleep(100 * time.Millisecond)
		flaky.fails.Store(2)
		began := time.Now()
		clients[0].send(obj{"type": "start"})
		clients[0].awaitPhase("countdown")
		equal(w.t, "heard after", time.Since(began), 250*time.Millisecond)
	})
}
