package redisstore

import (
	"testing"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

func TestAClusterOpensAndDumpsWhileAReplacedPrimaryIsStillDead(t *testing.T) {
	t.Parallel()
	cluster := redistest.StartCluster(t)
	join := func() (*Store, string) {
		s := openWith(t, cluster.URL(), quiet, defaultTimeout)
		placement, err := s.Placement(t.Context())
		must(t, err)
		return s, placement
	}
	first, before := join()
	items := storetest.Samples("x", first.Now())
	must(t, first.Load(t.Context(), items))
	cluster.Failover(1)
	second, after := join()
	if after == before {
		t.Errorf("the placement is still %s", before)
	}
	storetest.SameItems(t, storetest.Dump(t, second, store.Everything()), items)
}
