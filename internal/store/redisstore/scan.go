package redisstore

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/redis/go-redis/v9"

	"github.com/impatience-race/impatience/internal/store"
)

// scanCount is about how many keys or members Redis looks at in one step of a scan.
const scanCount = 500

// anchors are the part of each kind that exists for as long as it does.
var anchors = map[store.Kind]string{store.RecordKind: "state", store.LogKind: "head", store.RankingKind: "members"}

var globEscaper = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`)

// scan calls found with each batch of the names in a part, on every shard.
func (s *Store) scan(ctx context.Context, part store.Part, found func(names []string) error) error {
	primaries, err := s.primaries(ctx)
	if err != nil {
		return err
	}
	kind, anchor := string(part.Kind), anchors[part.Kind]
	pattern := key(kind, globEscaper.Replace(part.Prefix)+"*", anchor)
	before, after, _ := strings.Cut(key(kind, "*", anchor), "*")
	for _, primary := range primaries {
		for cursor, more := uint64(0), true; more; more = cursor != 0 {
			var keys, names []string
			if keys, cursor, err = primary.Scan(ctx, cursor, pattern, scanCount).Result(); err != nil {
				return err
			}
			for _, k := range keys {
				if name := k[len(before) : len(k)-len(after)]; part.Has(name) {
					names = append(names, name)
				}
			}
			if err := found(names); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Store) primaries(ctx context.Context) ([]redis.Cmdable, error) {
	shards, ok := s.client.(*redis.ClusterClient)
	if !ok {
		return []redis.Cmdable{s.client}, nil
	}
	var (
		mu        sync.Mutex
		primaries []redis.Cmdable
	)
	err := shards.ForEachMaster(ctx, func(_ context.Context, c *redis.Client) error {
		mu.Lock()
		defer mu.Unlock()
		primaries = append(primaries, c)
		return nil
	})
	return primaries, err
}

// placement describes which processes hold the keys. A cursor means something
// only to the process that gave it, so a scan that spans a change of placement
// can miss keys with no error.
func (s *Store) placement(ctx context.Context) (string, error) {
	servers, err := s.inspect(ctx)
	if err != nil {
		return "", err
	}
	var facts []string
	for _, info := range servers {
		facts = append(facts, info["run_id"])
	}
	if shards, ok := s.client.(*redis.ClusterClient); ok {
		slots, err := shards.ClusterSlots(ctx).Result() //nolint:staticcheck // The client routes by it, so users already have the right.
		if err != nil {
			return "", err
		}
		for _, slot := range slots {
			facts = append(facts, fmt.Sprint(slot.Start, slot.End, slot.Nodes[0].ID))
		}
	}
	slices.Sort(facts)
	return strings.Join(facts, ","), nil
}
