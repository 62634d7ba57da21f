package redisstore

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// race is a node that follows logs of one move each, enough to have some on every shard.
// It moves as if it were another node, so that it hears its own moves.
type race struct {
	t        *testing.T
	store    *Store
	followed map[string]<-chan *store.Entry
}

func newRace(t *testing.T, s *Store) race {
	t.Helper()
	r := race{t, s, map[string]<-chan *store.Entry{}}
	for i := range 12 {
		id := fmt.Sprint("race", i)
		must(t, s.CreateLog(t.Context(), id, s.Now().Add(time.Hour), time.Time{}))
		r.followed[id] = storetest.Follow(t, s, id)
		_, err := r.move(t.Context(), id, 1)
		must(t, err)
		storetest.Next(t, r.followed[id])
	}
	return r
}

func (r race) move(ctx context.Context, id string, seq int) (store.Entry, error) {
	other := *r.store
	other.id = "other"
	return other.Append(ctx, id, store.Append{Lane: "x", Seq: seq, Data: []byte("move")})
}

// isAway checks that a move fails, with no deadline of its own, and not with a refusal.
func (r race) isAway() {
	r.t.Helper()
	_, err := r.move(r.t.Context(), "race0", 2)
	if err == nil || errors.Is(err, store.ErrNotFound) || errors.Is(err, store.ErrConflict) || errors.Is(err, store.ErrClosed) {
		r.t.Fatalf("got %v", err)
	}
}

// isCued checks that every follower is told to catch up.
func (r race) isCued() {
	r.t.Helper()
	for id, followed := range r.followed {
		if entry := storetest.Next(r.t, followed); entry != nil {
			r.t.Fatalf("%s announced %+v before its cue", id, entry)
		}
	}
}

// goesOn checks that every log takes further moves after its first, and announces them.
func (r race) goesOn() {
	r.t.Helper()
	for id, followed := range r.followed {
		seq := 2
		storetest.Eventually(r.t, "a move to be stored and announced", func() bool {
			if entry, err := r.move(r.t.Context(), id, seq); err == nil && entry.Offset == seq-1 {
				seq++
			}
			for len(followed) > 0 {
				if <-followed != nil {
					return true
				}
			}
			return false
		})
	}
}

func TestStoreRecoversFromARestart(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s, log := openLogged(t, server.URL())
	r := newRace(t, s)
	server.Stop()
	r.isAway()
	storetest.Eventually(t, "the outage to be logged", func() bool { return strings.Contains(log.String(), "Redis is away") })
	server.Restart() // with no scripts
	r.isCued()
	r.goesOn()
	storetest.Eventually(t, "the return to be logged", func() bool { return strings.Contains(log.String(), "Redis is back") })
}

func TestStoreRecoversFromCutConnections(t *testing.T) {
	t.Parallel()
	proxy := redistest.Start(t).Proxy()
	r := newRace(t, open(t, proxy.URL()))
	proxy.Cut()
	r.isCued()
	r.goesOn()
}

func TestStoreRecoversFromSilence(t *testing.T) {
	t.Parallel()
	proxy := redistest.Start(t).Proxy()
	r := newRace(t, openWith(t, proxy.URL(), quiet, defaultTimeout))
	proxy.Blackhole()

	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(10*time.Millisecond, cancel)
	if _, err := r.move(ctx, "race1", 2); !errors.Is(err, context.Canceled) {
		t.Errorf("a call whose context ended gave %v", err)
	}
	r.isAway()
	late := make(chan []byte, 100)
	defer r.store.Subscribe("late", func(notice []byte) { late <- notice })()

	proxy.Heal()
	r.isCued()
	if first := storetest.Next(t, late); first != nil {
		t.Errorf("a subscription made in the outage began with %q", first)
	}
	r.goesOn()
}

func TestStoreFollowsASentinelFailover(t *testing.T) {
	t.Parallel()
	set := redistest.StartSentinel(t)
	r := newRace(t, open(t, set.URL()))
	set.Failover()
	r.isCued()
	r.goesOn()
}

func TestStoreFollowsAClusterFailover(t *testing.T) {
	t.Parallel()
	nodes := redistest.StartCluster(t)
	r := newRace(t, open(t, nodes.URL()))
	for _, shard := range nodes.Shards {
		if keys := shard.Do("dbsize").(int64); keys < 2 {
			t.Fatalf("a shard has %d keys, so no log", keys)
		}
	}
	nodes.Failover(0)
	r.goesOn()

	nodes.Shards[1].Stop()
	var served int
	for id := range r.followed {
		if _, err := r.store.ReadLog(t.Context(), id, 0); err == nil {
			served++
		}
	}
	if served == 0 || served == len(r.followed) {
		t.Errorf("with one shard of three away, %d logs of %d were served", served, len(r.followed))
	}
}

func TestFullRedisRefusesWritesAndHarmsNothing(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	r, ctx := newRace(t, open(t, server.URL())), t.Context()
	must(t, r.store.CreateLog(ctx, "over", r.store.Now(), time.Time{}))
	server.Do("config", "set", "maxmemory", 1)

	_, appendErr := r.move(ctx, "race0", 2)
	_, putErr := r.store.Put(ctx, "key", nil, 0, 0)
	for _, err := range []error{appendErr, putErr, r.store.SetRank(ctx, "board", store.Ranked{Member: "x"}, 0)} {
		if err == nil || !strings.Contains(err.Error(), "maxmemory") {
			t.Errorf("got %v", err)
		}
	}
	if page, err := r.store.ReadLog(ctx, "over", 0); err != nil || !page.Closed {
		t.Errorf("reading gave %+v, %v", page, err)
	}
	server.Do("config", "set", "maxmemory", 0)
	r.goesOn()
}
