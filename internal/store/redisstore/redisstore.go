// Package redisstore is the store on Redis 7.0 or later, or Valkey: standalone,
// under Sentinel or as a Cluster. docs/operators/storage.md describes its URLs.
//
// go-redis resends a command whose reply was lost, so every write here is a
// script that recognises its own earlier success.
package redisstore

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"strconv"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/steady"
)

// layout is the version of the arrangement of keys and of what they hold.
const layout = 1

const (
	keyPrefix = "imp:"
	layoutKey = keyPrefix + "layout"
)

// defaultTimeout is how long a call or a subscription waits for a Redis that says nothing.
const defaultTimeout = 2 * time.Second

// Store is a [store.Store] on Redis.
type Store struct {
	address  string
	prefix   string // of every channel, with the database number, which pub/sub ignores
	id       string // tells this node's markers from others'
	log      *slog.Logger
	client   redis.UniversalClient
	cluster  *redis.ClusterClient // nil unless client is one
	pipeline *pipeline
	notices  subscriptions
	oldNodes *oldNodes
	clock    *steady.Clock
	close    func() error
}

var _ store.Portable = (*Store)(nil)

// Open connects to the Redis at url and warns on log about settings that can
// lose data. Data laid out by a later release is refused with
// [store.ErrNewerFormat]. ctx bounds the opening only. No error contains a password.
func Open(ctx context.Context, url string, log *slog.Logger) (*Store, error) {
	return dial(ctx, url, log, defaultTimeout)
}

func dial(ctx context.Context, url string, log *slog.Logger, timeout time.Duration) (*Store, error) {
	target, err := parseURL(url)
	if err != nil {
		return nil, fmt.Errorf("bad Redis URL: %w", err)
	}
	// go-redis has one logger for the process, which prints a line for every failed dial.
	logging.Disable()

	client := target.newClient(timeout)
	s := &Store{
		address:  target.String(),
		prefix:   keyPrefix + strconv.Itoa(target.options.DB) + ":",
		id:       rand.Text(),
		oldNodes: &oldNodes{},
		log:      log.With("redis", target.String()),
		client:   client,
		pipeline: newPipeline(client, timeout),
	}
	s.clock = steady.New(s.log)
	s.cluster, _ = client.(*redis.ClusterClient)
	if s.cluster != nil {
		s.notices = newRouter(s.cluster, s.log, timeout)
	} else {
		s.notices = newBroker(client, s.log, timeout)
	}

	running, stop := context.WithCancel(context.WithoutCancel(ctx))
	var workers sync.WaitGroup
	s.close = sync.OnceValue(func() error {
		stop()
		s.pipeline.stop()
		err := client.Close() // interrupts whoever is waiting on a connection
		s.pipeline.wait()
		workers.Wait()
		return err
	})
	if err := s.check(ctx, target.topology); err != nil {
		_ = s.Close()
		return nil, explain(target, err)
	}
	workers.Go(func() { s.syncClock(running) })
	workers.Go(func() { s.watchEvictions(running, evictionPoll) })
	workers.Go(func() { s.notices.run(running) })
	if s.cluster != nil {
		s.lookForOldNodes(ctx) // before the first notice, which they would miss
		workers.Go(func() { s.watchOldNodes(running) })
	}
	return s, nil
}

// String returns the store's URL without its login and options.
func (s *Store) String() string { return s.address }

// Ping implements [store.Store]. It takes the path that other calls take, so
// it fails when they would.
func (s *Store) Ping(ctx context.Context) error {
	return s.run(ctx, timeScript, []string{layoutKey}).Err()
}

// Close implements [store.Store]. It may be called more than once.
func (s *Store) Close() error { return s.close() }

// key returns the key of one part of a record, log or ranking. The braces are a
// hash tag, which keeps the parts on one shard, and kind keeps the tag from
// being empty whatever name is.
func key(kind, name, part string) string {
	return keyPrefix + "{" + kind + ":" + name + "}:" + part
}
