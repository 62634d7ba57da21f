package redisstore

import (
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

func TestADumpThatSpansARestartFails(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s := open(t, server.URL())
	must(t, s.Load(t.Context(), storetest.Samples("", s.Now())))
	restart := sync.OnceFunc(func() {
		server.Restart()
		storetest.Eventually(t, "Redis to be back", func() bool { return s.Ping(t.Context()) == nil })
	})
	err := s.Dump(t.Context(), store.Everything(), func(int, store.Item) error { restart(); return nil })
	if !errors.Is(err, errMoved) {
		t.Errorf("got %v, want %v", err, errMoved)
	}
}

func TestADumpReadsALongLogOnlyWhenItsTurnComes(t *testing.T) {
	t.Parallel()
	ctx, s := t.Context(), open(t, redistest.Start(t).URL())
	log := store.Page{Length: store.MaxPage + 1, ClosesAt: s.Now().Add(time.Hour)}
	for i := range log.Length {
		log.Entries = append(log.Entries, store.Entry{Lane: "ann", Seq: i + 1, Offset: i, At: s.Now(), ClosesAt: log.ClosesAt})
	}
	must(t, s.Load(ctx, []store.Item{{Name: "a", Log: &log}, {Name: "b", Log: &log}}))
	var grown []int
	must(t, s.Dump(ctx, store.Everything(), func(_ int, item store.Item) error {
		grown = append(grown, len(item.Log.Entries)-log.Length)
		other := map[string]string{"a": "b", "b": "a"}[item.Name]
		_, err := s.Append(ctx, other, store.Append{Lane: "bob", Seq: 1})
		return err
	}))
	if !slices.Equal(grown, []int{0, 1}) {
		t.Errorf("the logs had grown by %v: the second was read before the first was emitted", grown)
	}
}
