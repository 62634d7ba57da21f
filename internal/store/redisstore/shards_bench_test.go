package redisstore

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

var (
	benchRate   = flag.Int("rate", 16000, "BenchmarkShards: moves a second")
	benchNodes  = flag.Int("nodes", 2, "BenchmarkShards: nodes in all")
	benchSpread = flag.Int("spread", 2, "BenchmarkShards: the nodes that share each race, from 1 to 8")
)

// BenchmarkShards puts one load on clusters of two sizes, and reports the CPU that their
// shards use. An old node's subscription makes the nodes broadcast as d8655db did.
func BenchmarkShards(b *testing.B) {
	for _, notices := range []string{"sharded", "broadcast"} {
		for _, shards := range []int{3, 6} {
			b.Run(fmt.Sprintf("%s/%d", notices, shards), func(b *testing.B) {
				cluster := redistest.StartClusterOf(b, shards, "appendfsync everysec", "auto-aof-rewrite-percentage 0")
				if notices == "broadcast" {
					subscribeAsOldNode(b, cluster.Shards[0])
				}
				measureShards(b, cluster, gatherField(b, cluster.URL()))
			})
		}
	}
}

// field is racers in races of eight, which are followed by the nodes that they are on.
type field struct {
	racers []*benchRacer
	heard  atomic.Int64 // entries, by all followers
}

type benchRacer struct {
	node *Store
	race string
	next store.Append
	busy sync.Mutex
}

func gatherField(b *testing.B, url string) *field {
	b.Helper()
	const races, raceSize = 2000, 8
	move := []byte(`{"format":1,"value":{"do":"pair","a":11,"b":4}}`)
	var nodes []*Store
	for range *benchNodes {
		nodes = append(nodes, open(b, url))
	}
	f, dice := new(field), rand.New(rand.NewPCG(1, 1))
	var cues atomic.Int64
	for range races {
		race, hosts := fmt.Sprintf("%016x", dice.Uint64()), dice.Perm(len(nodes))[:*benchSpread]
		must(b, nodes[0].CreateLog(b.Context(), race, nodes[0].Now().Add(time.Hour), time.Time{}))
		for _, host := range hosts {
			nodes[host].FollowLog(race, func(entry *store.Entry) {
				if entry == nil {
					cues.Add(1)
				} else {
					f.heard.Add(1)
				}
			})
		}
		for seat := range raceSize {
			first := store.Append{Lane: fmt.Sprintf("%036d", seat), Data: move}
			f.racers = append(f.racers, &benchRacer{node: nodes[hosts[seat%len(hosts)]], race: race, next: first})
		}
	}
	storetest.Eventually(b, "every follower's cue", func() bool { return cues.Load() >= int64(races**benchSpread) })
	dice.Shuffle(len(f.racers), func(i, j int) { f.racers[i], f.racers[j] = f.racers[j], f.racers[i] })
	return f
}

func (r *benchRacer) move(ctx context.Context) error {
	r.busy.Lock()
	defer r.busy.Unlock()
	r.next.Seq++
	_, err := r.node.Append(ctx, r.race, r.next)
	return err
}

// measureShards sends each move when it is due, whatever became of the last.
func measureShards(b *testing.B, cluster *redistest.Cluster, f *field) {
	b.Helper()
	before, began := cpuSeconds(cluster), time.Now()
	var moving errgroup.Group
	for i := 0; b.Loop(); i++ {
		time.Sleep(time.Until(began.Add(time.Duration(i) * time.Second / time.Duration(*benchRate))))
		moving.Go(func() error { return f.racers[i%len(f.racers)].move(b.Context()) })
	}
	must(b, moving.Wait())
	if *benchSpread > 1 {
		storetest.Eventually(b, "every notice", func() bool { return f.heard.Load() >= int64(b.N**benchSpread) })
	}
	used, elapsed := cpuSeconds(cluster), time.Since(began).Seconds()
	var total float64
	for i := range used {
		used[i] -= before[i]
		total += used[i]
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(b.N)/elapsed, "moves/s")
	b.ReportMetric(100*slices.Max(used)/elapsed, "%busiest")
	b.ReportMetric(1e6*total/float64(b.N), "redis-µs/move")
}

func cpuSeconds(cluster *redistest.Cluster) (each []float64) {
	for _, shard := range cluster.Shards {
		each = append(each, shard.Stat("used_cpu_sys:")+shard.Stat("used_cpu_user:"))
	}
	return each
}
