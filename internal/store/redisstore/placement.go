package redisstore

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/redis/go-redis/v9"
)

// primaries returns the servers that hold the keys.
func (s *Store) primaries(ctx context.Context) ([]redis.Cmdable, error) {
	if s.cluster == nil {
		return []redis.Cmdable{s.client}, nil
	}
	var (
		mu  sync.Mutex
		all []redis.Cmdable
		at  = map[string]redis.Cmdable{}
	)
	// A primary that has died and been replaced is still among these, with no slots.
	err := s.cluster.ForEachMaster(ctx, func(_ context.Context, c *redis.Client) error {
		mu.Lock()
		defer mu.Unlock()
		all, at[c.Options().NodeAddress] = append(all, c), c
		return nil
	})
	if err != nil {
		return nil, err
	}
	slots, err := clusterSlots(ctx, s.cluster)
	if err != nil {
		return nil, err
	}
	var owners []redis.Cmdable
	for _, slot := range slots {
		switch owner := at[slot.Nodes[0].Addr]; {
		case owner == nil:
			return all, nil // the two lists disagree, and no shard may be passed over
		case !slices.Contains(owners, owner):
			owners = append(owners, owner)
		}
	}
	return owners, nil
}

// clusterSlots asks a primary that has keys. Left to itself, the client may pick a dead one.
func clusterSlots(ctx context.Context, shards *redis.ClusterClient) ([]redis.ClusterSlot, error) {
	primary, err := shards.MasterForKey(ctx, layoutKey)
	if err != nil {
		return nil, err
	}
	slots, err := primary.ClusterSlots(ctx).Result() //nolint:staticcheck // Users of a cluster are told to grant the right.
	return slices.DeleteFunc(slots, func(slot redis.ClusterSlot) bool { return len(slot.Nodes) == 0 }), err
}

// Placement implements [store.Volatile]. A dump needs it too: a cursor means
// something only to the process that gave it, so a scan that spans a change of
// placement can miss keys with no error.
func (s *Store) Placement(ctx context.Context) (string, error) {
	servers, err := s.inspect(ctx)
	if err != nil {
		return "", err
	}
	var facts []string
	for _, info := range servers {
		facts = append(facts, info["run_id"])
	}
	if s.cluster != nil {
		slots, err := clusterSlots(ctx, s.cluster)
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
