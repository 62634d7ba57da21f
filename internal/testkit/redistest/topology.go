package redistest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// Sentinel is a primary and a replica, watched by one Sentinel.
type Sentinel struct {
	Primary, Replica, Watcher *Server

	config []string
}

const primaryName = "impatience"

// StartSentinel starts a Sentinel set-up, with config applied to the primary
// and the replica. It fails over only when told to, however slow the machine.
func StartSentinel(t testing.TB, config ...string) *Sentinel {
	t.Helper()
	s := &Sentinel{Primary: Start(t, config...), config: config}
	s.startReplica()
	s.Watcher = start(t, []string{"--sentinel"}, func(int) []string {
		return []string{
			"appendonly no",
			fmt.Sprintf("sentinel monitor %s 127.0.0.1 %d 1", primaryName, s.Primary.port),
			fmt.Sprintf("sentinel down-after-milliseconds %s %d", primaryName, patience.Milliseconds()),
		}
	})
	return s
}

func (s *Sentinel) startReplica() {
	s.Replica = Start(s.Primary.t, append(slices.Clip(s.config), fmt.Sprint("replicaof 127.0.0.1 ", s.Primary.port))...)
	s.Replica.await("master_link_status:up", "info", "replication")
}

// URL returns the set-up's redis+sentinel:// URL.
func (s *Sentinel) URL() string { return "redis+sentinel://" + s.Watcher.Addr() + "/" + primaryName }

// Failover kills the primary once the replica has all its data, and has the
// Sentinel promote the replica. The two fields change places.
func (s *Sentinel) Failover() { s.Crash(Crash{}) }

// Crash is Failover, as badly as c says. It can be repeated.
func (s *Sentinel) Crash(c Crash) {
	s.Primary.t.Helper()
	if s.Replica.kill == nil {
		s.startReplica()
		// Left alone, the Sentinel takes 10 s to find the new replica and a minute to give up on the old.
		s.Watcher.Do("sentinel", "remove", primaryName)
		s.Watcher.Do("sentinel", "monitor", primaryName, "127.0.0.1", s.Primary.port, 1)
		s.Watcher.Do("sentinel", "set", primaryName, "down-after-milliseconds", patience.Milliseconds())
	}
	s.Watcher.await("master-link-status ok", "sentinel", "replicas", primaryName)
	c.strike(s.Primary, s.Replica)
	s.Watcher.await("OK", "sentinel", "failover", primaryName)
	s.Watcher.await(fmt.Sprint(s.Replica.port), "sentinel", "get-master-addr-by-name", primaryName)
	s.Primary, s.Replica = s.Replica, s.Primary
}

// Cluster is a Redis Cluster of three shards.
type Cluster struct {
	Shards []*Server // the primaries

	config []string
}

// StartCluster starts a cluster, with config applied to every node. It fails
// over only when told to, however slow the machine.
func StartCluster(t testing.TB, config ...string) *Cluster {
	t.Helper()
	const shards, slots = 3, 16384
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
	primary := c.Shards[shard]
	primary.t.Helper()
	replica, bus := c.startNode(primary.t)
	for _, node := range c.Shards {
		node.Do("cluster", "meet", "127.0.0.1", replica.port, bus)
	}
	dead := fmt.Sprint(primary.Do("cluster", "myid"))
	replica.await("OK", "cluster", "replicate", dead)
	replica.await("cluster_state:ok", "cluster", "info")
	for _, node := range c.Shards {
		node.await(fmt.Sprint(replica.Do("cluster", "myid")), "cluster", "nodes")
	}
	crash.strike(primary, replica)
	replica.Do("cluster", "failover", "takeover")
	c.Shards[shard] = replica
	for _, node := range c.Shards {
		node.poll(func() error {
			if slots := fmt.Sprint(node.Do("cluster", "slots")); strings.Contains(slots, dead) {
				return fmt.Errorf("the dead primary is still in %s", slots)
			}
			return nil
		})
	}
}
