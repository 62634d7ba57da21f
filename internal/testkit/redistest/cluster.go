package redistest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// Cluster is a Redis Cluster.
type Cluster struct {
	Shards []*Server // the primaries

	config []string
}

// StartCluster starts a cluster of three shards, with config applied to every node.
// It fails over only when told to, however slow the machine.
func StartCluster(t testing.TB, config ...string) *Cluster {
	t.Helper()
	return StartClusterOf(t, 3, config...)
}

// StartClusterOf is StartCluster for any number of shards.
func StartClusterOf(t testing.TB, shards int, config ...string) *Cluster {
	t.Helper()
	const slots = 16384
	c := &Cluster{config: config}
	for i := range shards {
		node, bus := c.startNode(t)
		node.Do("cluster", "addslotsrange", i*slots/shards, (i+1)*slots/shards-1)
		node.Do("cluster", "set-config-epoch", i+1)
		for _, other := range c.Shards {
			other.Do("cluster", "meet", "127.0.0.1", node.port, bus)
		}
		c.Shards = append(c.Shards, node)
	}
	for _, node := range c.Shards {
		node.await("cluster_state:ok", "cluster", "info")
	}
	return c
}

func (c *Cluster) startNode(t testing.TB) (node *Server, bus int) {
	t.Helper()
	node = start(t, nil, func(int) []string {
		bus = reservePort(t)
		return append([]string{
			"cluster-enabled yes", fmt.Sprint("cluster-port ", bus),
			fmt.Sprint("cluster-node-timeout ", patience.Milliseconds()),
		}, c.config...)
	})
	return node, bus
}

// URL returns the cluster's redis+cluster:// URL.
func (c *Cluster) URL() string {
	addresses := make([]string, len(c.Shards))
	for i, node := range c.Shards {
		addresses[i] = node.Addr()
	}
	return "redis+cluster://" + strings.Join(addresses, ",")
}

// Failover gives a shard a replica, kills its primary once the replica has all
// its data, and has the replica take its place, in Shards too.
func (c *Cluster) Failover(shard int) { c.Crash(shard, Crash{}) }

// Crash is Failover, as badly as crash says.
func (c *Cluster) Crash(shard int, crash Crash) {
	c.Shards[shard].t.Helper()
	replica := c.AddReplica(shard)
	crash.strike(c.Shards[shard], replica)
	c.Promote(shard, replica)
}

// AddReplica gives a shard a replica, and returns it once it has all the shard's data.
func (c *Cluster) AddReplica(shard int) *Server {
	primary := c.Shards[shard]
	primary.t.Helper()
	replica, bus := c.startNode(primary.t)
	for _, node := range c.Shards {
		node.Do("cluster", "meet", "127.0.0.1", replica.port, bus)
	}
	replica.await("OK", "cluster", "replicate", primary.clusterID())
	replica.await("cluster_state:ok", "cluster", "info")
	for _, node := range c.Shards {
		node.await(replica.clusterID(), "cluster", "nodes")
	}
	replica.catchUp(primary)
	return replica
}

// Promote has a shard's replica take its primary's place, in Shards too. A primary
// that is still running becomes its replica.
func (c *Cluster) Promote(shard int, replica *Server) {
	replica.t.Helper()
	replica.Do("cluster", "failover", "takeover")
	c.Shards[shard] = replica
	for _, node := range c.Shards {
		node.poll(func() error {
			if owners := node.slotOwners(); !slices.Contains(owners, replica.clusterID()) {
				return fmt.Errorf("the promoted replica is not among %s", owners)
			}
			return nil
		})
	}
}

// Reshard moves the slot of key to the next shard, as redis-cli does. It calls midway
// when the keys have moved and the slot has not.
func (c *Cluster) Reshard(key string, midway func()) {
	c.Shards[0].t.Helper()
	owner := c.ShardOf(key)
	from, to := c.Shards[owner], c.Shards[(owner+1)%len(c.Shards)]
	slot := from.Do("cluster", "keyslot", key)
	to.Do("cluster", "setslot", slot, "importing", from.clusterID())
	from.Do("cluster", "setslot", slot, "migrating", to.clusterID())
	for keys := from.keysIn(slot); len(keys) > 0; keys = from.keysIn(slot) {
		from.Do(append([]any{"migrate", "127.0.0.1", to.port, "", 0, patience.Milliseconds(), "keys"}, keys...)...)
	}
	midway()
	for _, node := range append([]*Server{to, from}, c.Shards...) {
		node.Do("cluster", "setslot", slot, "node", to.clusterID())
	}
}

// ShardOf returns the index in Shards of the primary that has the slot of key.
func (c *Cluster) ShardOf(key string) int {
	c.Shards[0].t.Helper()
	return slices.IndexFunc(c.Shards, func(node *Server) bool {
		_, err := node.try("exists", key)
		return err == nil
	})
}

func (s *Server) clusterID() string { return fmt.Sprint(s.Do("cluster", "myid")) }

func (s *Server) keysIn(slot any) []any {
	keys, _ := s.Do("cluster", "getkeysinslot", slot, 100).([]any)
	return keys
}

// slotOwners returns the ids of the primaries that s knows to have slots.
func (s *Server) slotOwners() (ids []string) {
	for line := range strings.Lines(fmt.Sprint(s.Do("cluster", "nodes"))) {
		const fieldsBeforeSlots = 8
		if fields := strings.Fields(line); len(fields) > fieldsBeforeSlots {
			ids = append(ids, fields[0])
		}
	}
	return ids
}
