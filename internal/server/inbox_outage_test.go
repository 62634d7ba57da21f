package server_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/testbed"
)

// unreadableRecords is a store whose records cannot be read while away is set.
type unreadableRecords struct {
	store.Store
	away atomic.Bool
}

func (s *unreadableRecords) GetMany(ctx context.Context, keys []string) ([]store.Record, error) {
	if s.away.Load() {
		return nil, testbed.ErrAway
	}
	return s.Store.GetMany(ctx, keys)
}

func TestAnInboxComesBackAfterAnOutage(t *testing.T) {
	inFakeTime(t, func(w *world) {
		st := &unreadableRecords{Store: w.open()}
		n, ann, bo := w.newNode(st), w.a.guest("Ann"), w.a.guest("Bo")
		tab := n.openTab(bo, "inbox", "")
		st.away.Store(true)
		w.a.as(ann, "PUT", "me/friends/"+bo.id, nil, 200)
		equal(w.t, "the open tab's error", tab.await("error").Code, "unavailable")
		late := n.connect(bo, "/api/v1/live")
		late.send(obj{"type": "subscribe", "topic": "inbox"})
		equal(w.t, "the close code of a tab whose token could not be checked", late.awaitClose(), 4002)
		st.away.Store(false)
		w.within(3*time.Second, "recovering", tab.comesToShow("Ann"))
	})
}
