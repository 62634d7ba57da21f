package online_test

import (
	"context"
	"log/slog"
	"strconv"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/impatience-race/impatience/internal/social/online"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/telemetry"
)

// node is a roster whose notices are counted, and which can be deafened or killed.
type node struct {
	*online.Roster
	testbed.Faulty
	published atomic.Int64
	kill      func()
}

func (n *node) Publish(ctx context.Context, topic string, notice []byte) error {
	n.published.Add(1)
	return n.Faulty.Publish(ctx, topic, notice)
}

func start(t *testing.T, st store.Store) *node {
	t.Helper()
	ctx, kill := context.WithCancel(t.Context())
	n := &node{Faulty: testbed.Faulty{Store: st}, kill: kill}
	n.Roster = online.NewRoster(n, telemetry.New(slog.New(slog.DiscardHandler)))
	go n.Run(ctx)
	return n
}

func twoNodes(t *testing.T, test func(t *testing.T, st store.Store, a, b *node)) {
	t.Helper()
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		st := testbed.Embedded(t)
		a, b := start(t, st), start(t, st)
		time.Sleep(time.Second)
		test(t, st, a, b)
	})
}

// shows checks, after a wait, that a node has exactly those players.
func (n *node) shows(t *testing.T, after time.Duration, want ...string) {
	t.Helper()
	time.Sleep(after)
	synctest.Wait()
	for _, id := range want {
		if !n.Has(id) {
			t.Errorf("%s is not online", id)
		}
	}
	if n.Count() != len(want) {
		t.Errorf("%d are online, want %q", n.Count(), want)
	}
}

func TestAPlayerCountsOnceUntilTheirLastSocketCloses(t *testing.T) {
	twoNodes(t, func(t *testing.T, _ store.Store, a, b *node) {
		var changes atomic.Int64
		defer b.OnChange(func() { changes.Add(1) })()
		first, second, elsewhere := a.Enter("ann"), a.Enter("ann"), b.Enter("ann")
		a.Enter("bo")
		b.shows(t, 250*time.Millisecond, "ann", "bo")
		first()
		elsewhere()
		b.shows(t, time.Minute, "ann", "bo")
		second()
		b.shows(t, 2500*time.Millisecond, "bo")
		a.shows(t, 0, "bo")
		if got := changes.Load(); got != 3 {
			t.Errorf("%d changes were reported, want two arrivals and a departure", got)
		}
	})
}

func TestAReloadDoesNotShow(t *testing.T) {
	twoNodes(t, func(t *testing.T, _ store.Store, a, b *node) {
		leave := a.Enter("ann")
		b.shows(t, time.Second, "ann")
		defer a.OnChange(func() { t.Error("the roster changed") })()
		leave()
		time.Sleep(time.Second)
		b.Enter("ann")
		a.shows(t, time.Minute, "ann")
	})
}

func TestANewNodeLearnsWhoIsOnline(t *testing.T) {
	twoNodes(t, func(t *testing.T, st store.Store, a, b *node) {
		a.Enter("ann")
		b.Enter("bo")
		time.Sleep(time.Minute)
		start(t, st).shows(t, 500*time.Millisecond, "ann", "bo")
	})
}

func TestADeadNodesPlayersGoOffline(t *testing.T) {
	twoNodes(t, func(t *testing.T, _ store.Store, a, b *node) {
		a.Enter("ann")
		a.Enter("bo")
		b.Enter("bo")
		b.shows(t, time.Minute, "ann", "bo")
		a.kill()
		b.shows(t, 6*time.Second, "bo")
	})
}

func TestLostNoticesAreMadeGood(t *testing.T) {
	for _, outage := range []time.Duration{3 * time.Second, time.Minute} {
		t.Run(outage.String(), func(t *testing.T) {
			twoNodes(t, func(t *testing.T, _ store.Store, a, b *node) {
				leave := a.Enter("ann")
				a.Enter("bo")
				b.shows(t, time.Second, "ann", "bo")
				b.Deaf.Store(true)
				leave()
				a.Enter("cy")
				time.Sleep(outage)
				b.Deaf.Store(false)
				b.shows(t, 2500*time.Millisecond, "bo", "cy")
			})
		})
	}
}

func TestNoticesDoNotGrowWithThePlayers(t *testing.T) {
	twoNodes(t, func(t *testing.T, _ store.Store, a, b *node) {
		for i := range 10_000 {
			a.Enter(strconv.Itoa(i))
		}
		time.Sleep(time.Second)
		a.published.Store(0)
		b.published.Store(0)
		time.Sleep(time.Minute)
		if busy, empty := a.published.Load(), b.published.Load(); busy > 30 || empty > 0 || b.Count() != 10_000 {
			t.Errorf("in a minute, a node with %d idle players sent %d notices, and one with none sent %d", b.Count(), busy, empty)
		}
	})
}
