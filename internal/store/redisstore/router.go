package redisstore

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
)

const (
	// rerouteEvery is how often subscriptions are checked against the cluster's slots. A
	// primary that dies, or stays on as a replica, sends no word of its successor.
	rerouteEvery = time.Second
	// reroutePause is the least time between two checks while slots are moving.
	reroutePause = 100 * time.Millisecond
)

// router keeps each of a node's subscriptions at the primary that has its slot, with a
// broker for each primary. One that moves is cued like any that was interrupted, and
// the others are not disturbed.
type router struct {
	cluster *redis.ClusterClient
	log     *slog.Logger
	timeout time.Duration
	wake    chan struct{}

	running context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup

	mu     sync.Mutex
	routes map[*route]struct{}
	shards map[*redis.Client]*shard
}

// shard is the running broker of one primary.
type shard struct {
	*broker
	stop context.CancelFunc
}

// route is one subscription, wherever it is served.
type route struct {
	channels channels
	fn       func([]byte)
	calling  sync.Mutex // the broker that it has left may still be in fn

	displaced atomic.Bool   // primary has turned it away
	primary   *redis.Client // nil until one is known; guarded by the router's lock, as is leave
	leave     func()
}

func (rt *route) call(notice []byte) {
	rt.calling.Lock()
	defer rt.calling.Unlock()
	rt.fn(notice)
}

func newRouter(cluster *redis.ClusterClient, log *slog.Logger, timeout time.Duration) *router {
	r := &router{
		cluster: cluster, log: log, timeout: timeout, wake: make(chan struct{}, 1),
		routes: map[*route]struct{}{}, shards: map[*redis.Client]*shard{},
	}
	r.running, r.stop = context.WithCancel(context.Background())
	return r
}

func (r *router) subscribe(to channels, fn func([]byte)) (cancel func()) {
	rt := &route{channels: to, fn: fn, leave: func() {}}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.routes[rt] = struct{}{}
	r.place(rt)
	return func() {
		r.mu.Lock()
		defer r.mu.Unlock()
		delete(r.routes, rt)
		rt.leave()
	}
}

// place subscribes rt at the primary of its slot, unless it is served there already.
// It uses the slots as last read, so it does not wait. The caller holds r.mu.
func (r *router) place(rt *route) {
	if r.running.Err() != nil {
		return
	}
	primary, err := r.cluster.MasterForKey(r.running, rt.channels.sharded[0])
	if err != nil || primary == rt.primary && !rt.displaced.Load() {
		return
	}
	rt.leave()
	rt.displaced.Store(false)
	rt.primary = primary
	rt.leave = r.shardAt(primary).add(&subscriber{channels: rt.channels, fn: rt.call, displaced: func() {
		rt.displaced.Store(true)
		signal(r.wake)
	}})
}

// shardAt starts a primary's broker on first use. The caller holds r.mu.
func (r *router) shardAt(primary *redis.Client) *shard {
	if r.shards[primary] == nil {
		ctx, stop := context.WithCancel(r.running)
		b := newBroker(primary, r.log.With("shard", primary.Options().Addr), r.timeout)
		r.shards[primary] = &shard{b, stop}
		r.workers.Go(func() { b.run(ctx) })
	}
	return r.shards[primary]
}

func (r *router) run(ctx context.Context) {
	defer r.close()
	for {
		select {
		case <-r.wake:
		case <-time.After(rerouteEvery):
		case <-ctx.Done():
			return
		}
		r.readSlots(ctx)
		r.reroute()
		select {
		case <-time.After(reroutePause):
		case <-ctx.Done():
			return
		}
	}
}

// readSlots has the client read the slots afresh, if it can. ForEachMaster waits for
// that, which ReloadState does not.
func (r *router) readSlots(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, r.timeout)
	defer cancel()
	_ = r.cluster.ForEachMaster(ctx, func(context.Context, *redis.Client) error { return nil })
}

// reroute places every route, and stops the brokers that are left with none.
func (r *router) reroute() {
	r.mu.Lock()
	defer r.mu.Unlock()
	used := map[*redis.Client]bool{}
	for rt := range r.routes {
		r.place(rt)
		used[rt.primary] = true
	}
	for primary, shard := range r.shards {
		if !used[primary] {
			shard.stop()
			delete(r.shards, primary)
		}
	}
}

func (r *router) close() {
	r.mu.Lock()
	r.stop()
	r.mu.Unlock()
	r.workers.Wait()
}
