package redisstore

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/redis/go-redis/v9"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// subscribeAsOldNode subscribes at a server as release d8655db does, until leave is
// called. It returns the channel of each notice. Package faults runs the release itself.
func subscribeAsOldNode(t testing.TB, at *redistest.Server) (heard <-chan string, leave func()) {
	t.Helper()
	client := redis.NewClient(&redis.Options{Addr: at.Addr(), Protocol: 2, DisableIdentity: true})
	conn := client.Subscribe(t.Context(), "imp:0:topic:players/out", "imp:0:topic:rooms", "imp:0:log:race")
	leave = func() { _, _ = conn.Close(), client.Close() }
	t.Cleanup(leave)
	_, err := conn.Receive(t.Context())
	must(t, err)
	channels := make(chan string, 1024)
	go func() {
		for {
			message, err := conn.ReceiveMessage(context.Background())
			if err != nil {
				return
			}
			channels <- message.Channel
		}
	}()
	return channels, leave
}

func TestAnOldNodeHearsMovesOnOneRedis(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s := open(t, server.URL())
	storetest.Follow(t, s, "race")
	heard, _ := subscribeAsOldNode(t, server)
	newLane(t, s, "race").move()
	if channel := storetest.Next(t, heard); channel != "imp:0:log:race" {
		t.Errorf("it heard %s", channel)
	}
}

func TestNoticesAreBroadcastOnlyWhileAnOldNodeRuns(t *testing.T) {
	t.Parallel()
	nodes := redistest.StartCluster(t, racer)
	replica := nodes.AddReplica(0)
	nodes.Shards[0].Do("set", "{b}", "") // a replica is listed once it has had a write
	for _, shard := range nodes.Shards {
		storetest.Eventually(t, "the replica to be listed", func() bool {
			return strings.Contains(fmt.Sprint(shard.Do("cluster", "slots")), fmt.Sprint(replica.Do("cluster", "myid")))
		})
	}
	heard, leave := subscribeAsOldNode(t, replica)
	mover, log := openLogged(t, asRacer(nodes.URL()))
	follower := open(t, asRacer(nodes.URL()))
	storetest.Subscribe(t, follower, censusTopic) // as every node does
	l, followed, rooms := newLane(t, mover, "race"), storetest.Follow(t, follower, "race"), storetest.Subscribe(t, follower, "rooms")

	// Every node hears a new one's first notices, once each.
	l.isHeard(followed)
	must(t, mover.Publish(t.Context(), "rooms", []byte("new")))
	if got := storetest.Next(t, rooms); string(got) != "new" {
		t.Errorf("a new node heard %q", got)
	}
	if a, b := storetest.Next(t, heard), storetest.Next(t, heard); min(a, b) != "imp:0:log:race" || max(a, b) != "imp:0:topic:rooms" {
		t.Errorf("the old node heard %s and %s", a, b)
	}

	// New nodes hear an old one's.
	replica.Do("publish", "imp:0:topic:rooms", "old")
	replica.Do("publish", "imp:0:log:race", encodeEntry(store.Entry{Lane: "old"}, 0))
	if notice, entry := storetest.Next(t, rooms), storetest.Next(t, followed); string(notice) != "old" || entry.Lane != "old" {
		t.Errorf("a new node heard %q and %+v", notice, entry)
	}

	// No move is missed as the broadcast stops.
	leave()
	storetest.Eventually(t, "the broadcast to stop", func() bool {
		l.isHeard(followed)
		return strings.Contains(log.String(), "have gone")
	})
	before := calls("publish", nodes.Shards...)
	l.isHeard(followed)
	must(t, mover.Publish(t.Context(), "rooms", []byte("new")))
	if n := calls("publish", nodes.Shards...) - before; n > 0 {
		t.Errorf("%d notices were broadcast with no old node", n)
	}

	// An old node that starts again is told before it has subscribed to anything.
	storetest.Eventually(t, "the broadcast to resume", func() bool {
		replica.Do("publish", "imp:0:topic:hello", "hello")
		l.isHeard(followed)
		return calls("publish", nodes.Shards...) > before
	})
}
