package faults

import (
	"flag"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	bolt "go.etcd.io/bbolt"

	"github.com/impatience-race/impatience/internal/testkit/apiclient"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

var (
	soakRaces = flag.Int("soak-races", 40, "races in the soak, on each store")
	soakRooms = flag.Int("soak-rooms", 2, "rooms of two that hold them")
)

const (
	// spareGoroutines allows for those that come and go in an idle node.
	spareGoroutines = 3
	// spareHeap allows for what grows to a bound: pooled connections and the pool of deals.
	spareHeap = 4 << 20
	// heapPerRank is the most that the embedded store may hold in memory for a member of a ranking.
	heapPerRank = 256
)

// sprint clears at once, or resigns after a few plays. No time is ranked, so none keeps its moves for good.
func sprint(dice *rand.Rand, _ *room, solution []apiclient.Move) []apiclient.Move {
	if dice.IntN(4) == 0 {
		return solution
	}
	return append(solution[:dice.IntN(5)], apiclient.Move{Action: "resign"})
}

// soak holds the races on a node, checks that it lets go of them, and stops it.
// It returns how many of each kind of thing should be left in the store.
func soak(t *testing.T, heapPerRace int, storeFlags ...string) map[string]int {
	t.Helper()
	n := startNode(t, serve(append(storeFlags, "--message-rate", "10000")...))
	network := newNetwork(t, n)
	c := gather(t, network, 2**soakRooms, 2)
	hold := func(races int) {
		c.play(races, patience, sprint)
		c.wait()
		network.cutAll()
		if races >= 1000 {
			time.Sleep(12 * time.Second) // a node remembers the last 10 s of endings, which here outweigh any leak
		}
	}
	idle, began := n.metrics()["go_goroutines"], time.Now()

	warmUp := *soakRaces / 10
	hold(warmUp)
	n.rest(idle + spareGoroutines)
	before := n.liveHeap()
	hold(*soakRaces - warmUp)
	if n.metrics()["impatience_store_errors_total"] > 0 {
		time.Sleep(5 * time.Second) // a starved node times out, and takes up a half-ended race when it falls due
	}
	n.rest(idle + spareGoroutines)
	after, m := n.liveHeap(), n.metrics()
	n.stop(syscall.SIGTERM)

	t.Logf("%d races and %d moves in %v", len(c.runs), len(c.waits()), time.Since(began).Round(time.Second))
	t.Logf("goroutines: %v before, %v after; live heap: %.1f MiB after %d races, %.1f MiB after all; %.0f MiB resident",
		idle, m["go_goroutines"], before/(1<<20), warmUp, after/(1<<20), m["process_resident_memory_bytes"]/(1<<20))
	equal(t, "races heard of, and races ended", []int{len(c.runs), int(m["impatience_races_ended_total"])}, []int{*soakRaces, *soakRaces})
	if allowed := float64(spareHeap + heapPerRace*(*soakRaces-warmUp)); after-before > allowed {
		t.Errorf("the live heap grew by %.0f bytes, and may by %.0f", after-before, allowed)
	}

	players, racedRooms := 2*len(c.rooms), 0
	for _, r := range c.rooms {
		racedRooms += min(r.races, 1)
	}
	return map[string]int{
		"log, expiring": *soakRaces, "record:race": *soakRaces, "record:room, expiring": len(c.rooms),
		"record:player": players, "record:visited": players,
		"record:career": 2 * racedRooms, "ranking:history": 2 * racedRooms, "ranking:nodes": 1,
		"ranking:players": 1, "record:link, expiring": 1,
	}
}

// census counts stored things by kind.
type census map[string]int

// add leaves out the boards that there is a fixed number of in a game or a week.
func (c census) add(primitive, name string, expires bool) {
	kind, _, _ := strings.Cut(name, "/")
	if kind == "board" && (strings.HasSuffix(name, "/rating") || strings.HasSuffix(name, "/victories") || expires && strings.Contains(name, "/victories/")) {
		return
	}
	kind = primitive + ":" + kind
	if primitive == "log" {
		kind = primitive
	}
	if expires {
		kind += ", expiring"
	}
	c[kind]++
}

func TestASoakOnRedisLeavesOnlyWhatIsKept(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	want := soak(t, 0, "--redis", server.URL())

	client := redis.NewClient(&redis.Options{Addr: server.Addr(), DisableIdentity: true, ReadTimeout: patience})
	defer client.Close()
	keys, err := client.Keys(t.Context(), "*").Result()
	check(t, err)
	lives, err := client.Pipelined(t.Context(), func(p redis.Pipeliner) error {
		for _, key := range keys {
			p.TTL(t.Context(), key)
		}
		return nil
	})
	check(t, err)

	// A log or a ranking has two keys, which count once if they agree about expiring.
	type thing struct {
		primitive, name string
		expires         bool
	}
	found, seen, receipts := census{}, map[thing]bool{}, 0
	for i, key := range keys {
		life := lives[i].(*redis.DurationCmd).Val()
		tag, part, _ := strings.Cut(strings.TrimPrefix(key, "imp:{"), "}:")
		primitive, name, _ := strings.Cut(tag, ":")
		switch it := (thing{primitive, name, life != -1}); {
		case strings.HasPrefix(part, "receipt:") && it.expires && life <= 30*time.Second:
			receipts++
		case key != "imp:layout" && !seen[it]:
			seen[it] = true
			found.add(it.primitive, it.name, it.expires)
		}
	}
	equal(t, "what Redis holds", found, census(want))
	t.Logf("%d keys, besides %d receipts; %v", len(keys)-receipts, receipts, found)
	t.Logf("Redis uses %s", client.InfoMap(t.Context(), "memory").Item("Memory", "used_memory_human"))
}

func TestASoakOnTheEmbeddedStoreLeavesOnlyWhatIsKept(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	want := soak(t, 2*heapPerRank, "--data", dir) // a race adds a line to two histories

	db, err := bolt.Open(filepath.Join(dir, "impatience.db"), 0o600, &bolt.Options{ReadOnly: true, Timeout: patience})
	check(t, err)
	defer db.Close()
	found := census{}
	check(t, db.View(func(tx *bolt.Tx) error {
		// A row of the expiry bucket is a time, a letter for the primitive, and a name.
		expiring := map[string]bool{}
		rows := tx.Bucket([]byte("expiry")).Cursor()
		for row, _ := rows.First(); row != nil; row, _ = rows.Next() {
			if name := string(row[9:]); expiring[name] {
				t.Errorf("%s is to expire twice", name)
			} else {
				expiring[name] = true
			}
		}
		for _, primitive := range []string{"record", "log", "ranking"} {
			things := tx.Bucket([]byte(primitive + "s")).Cursor()
			for name, _ := things.First(); name != nil; name, _ = things.Next() {
				found.add(primitive, string(name), expiring[string(name)])
			}
		}
		t.Logf("the file holds %.0f MiB; %v", float64(tx.Size())/(1<<20), found)
		return nil
	}))
	equal(t, "what the file holds", found, census(want))
}
