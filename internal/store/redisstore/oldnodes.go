package redisstore

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/redis/go-redis/v9"
)

// Old nodes are those of release d8655db, which know only plain pub/sub. On a cluster
// that reaches every shard, so later nodes always listen to both kinds of channel, and
// publish on the plain ones only while an old node is there.
const (
	// helloTopic is where an old node publishes as it starts.
	helloTopic = "hello"
	// censusTopic is one that every old node subscribes to for as long as it serves.
	censusTopic = "players/out"
	censusEvery = time.Second
	// oldNodeGrace outlasts an old node's change of pub/sub connection.
	oldNodeGrace = 5 * time.Second
)

// censusMarker counts the subscribers of censusTopic that are not old nodes.
func (s *Store) censusMarker() string { return s.prefix + "sharded" }

// oldNodes is what a node knows of them.
type oldNodes struct {
	present atomic.Bool

	mu     sync.Mutex
	seenAt time.Time
}

func (o *oldNodes) see(log *slog.Logger) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.seenAt = time.Now()
	if !o.present.Load() {
		o.present.Store(true)
		log.Info("a node of an earlier release is running, so notices go to every shard")
	}
}

// forget takes old nodes to have gone unless one has been seen since a time.
func (o *oldNodes) forget(log *slog.Logger, since time.Time) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.present.Load() && o.seenAt.Before(since) {
		o.present.Store(false)
		log.Info("the nodes of an earlier release have gone, so each notice stays on its shard")
	}
}

func (s *Store) watchOldNodes(ctx context.Context) {
	defer s.Subscribe(helloTopic, func(notice []byte) {
		if notice != nil {
			s.oldNodes.see(s.log)
		}
	})()
	tick := time.NewTicker(censusEvery)
	defer tick.Stop()
	for {
		select {
		case <-tick.C:
		case <-ctx.Done():
			return
		}
		began := time.Now()
		s.lookForOldNodes(ctx)
		s.oldNodes.forget(s.log, began.Add(-oldNodeGrace))
	}
}

// lookForOldNodes asks every primary and replica, since an old node subscribes at any one.
// It leaves a server that cannot answer, as an old node does.
func (s *Store) lookForOldNodes(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, s.pipeline.timeout)
	defer cancel()
	all, later := s.topicChannel(censusTopic), s.censusMarker()
	_ = s.cluster.ForEachShard(ctx, func(ctx context.Context, server *redis.Client) error {
		counts, err := server.PubSubNumSub(ctx, all, later).Result()
		if counts[all] > counts[later] {
			s.oldNodes.see(s.log)
		}
		return err
	})
}
