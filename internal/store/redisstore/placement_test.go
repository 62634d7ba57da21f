package redisstore

import (
	"log/slog"
	"testing"

	"github.com/impatience-race/impatience/internal/redistest"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/storetest"
)

func TestAClusterOpensAndDumpsWhileAReplacedPrimaryIsStillDead(t *testing.T) {
	t.Parallel()
	cluster := redistest.StartCluster(t)
	open := func() (*Store, string) {
		s, err := Open(t.Context(), cluster.URL(), slog.New(slog.DiscardHandler))
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = s.Close() })
		placement, err := s.Placement(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return s, placement
	}
	first, before := open()
	items := storetest.Samples("x", first.Now())
	if err := first.Load(t.Context(), items); err != nil {
		t.Fatal(err)
	}
	cluster.Failover(1)
	second, after := open()
	if after == before {
		t.Errorf("the placement is still %s", before)
	}
	storetest.SameItems(t, storetest.Dump(t, second, store.Everything()), items)
}
