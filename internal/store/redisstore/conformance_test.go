package redisstore

import (
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

func TestMain(m *testing.M) { redistest.Main(m) }

var quiet = slog.New(slog.DiscardHandler)

// patience is a timeout that no busy machine reaches, for tests that are not about silence.
const patience = time.Minute

func open(t testing.TB, url string) *Store {
	t.Helper()
	return openWith(t, url, quiet, patience)
}

func openWith(t testing.TB, url string, log *slog.Logger, timeout time.Duration) *Store {
	t.Helper()
	s, err := dial(t.Context(), url, log, timeout)
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func conform(t *testing.T, url string) {
	storetest.Emptiness(t, open(t, url))
	storetest.Run(t, func(t *testing.T) (a, b store.Store) { return open(t, url), open(t, url) })
}

// racer is a user with the rights that docs/operators/storage.md lists, and no others.
const racer = "user racer on >p@ss/word ~imp:* &imp:* +@read +@write +@scripting +@pubsub +@connection -@dangerous +time +info +cluster|slots"

func asRacer(url string) string { return strings.Replace(url, "://", "://racer:p%40ss%2Fword@", 1) }

func TestStandaloneConforms(t *testing.T) {
	t.Parallel()
	conform(t, redistest.Start(t).URL())
}

func TestSentinelConforms(t *testing.T) {
	t.Parallel()
	conform(t, asRacer(redistest.StartSentinel(t, racer).URL())+"/3")
}

func TestClusterConforms(t *testing.T) {
	t.Parallel()
	nodes := redistest.StartCluster(t, racer)
	refused(t, nodes.Shards[0].URL(), "use redis+cluster://")
	conform(t, asRacer(nodes.URL()))
}

func TestTLSConforms(t *testing.T) {
	t.Parallel()
	_, address := redistest.StartTLS(t, racer, "user default off")
	conform(t, asRacer(address.String()))
}
