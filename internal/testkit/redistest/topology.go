package redistest

import (
	"fmt"
	"slices"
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
