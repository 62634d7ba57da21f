package redisstore

import (
	"fmt"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// awaitCue makes moves until a follower has been cued and then hears one. A subscription
// may move more than once while the shards come to agree.
func (l *lane) awaitCue(followed <-chan *store.Entry) {
	l.t.Helper()
	cued := false
	storetest.Eventually(l.t, "a cue, and then a move", func() bool {
		l.move()
		for len(followed) > 0 {
			entry := <-followed
			if cued && entry != nil {
				return true
			}
			cued = cued || entry == nil
		}
		return false
	})
}

func TestSubscriptionsFollowTheirSlots(t *testing.T) {
	t.Parallel()
	nodes := redistest.StartCluster(t, racer)
	mover, follower := open(t, asRacer(nodes.URL())), open(t, asRacer(nodes.URL()))
	bystanders := map[*lane]<-chan *store.Entry{}
	for i := range 12 {
		id := fmt.Sprint("race", i)
		bystanders[newLane(t, mover, id)] = storetest.Follow(t, follower, id)
	}
	l, head := newLane(t, mover, "moved"), logKeys("moved")[0]
	followed := storetest.Follow(t, follower, "moved")
	l.isHeard(followed)

	t.Run("a log's, round the shards and back", func(t *testing.T) {
		for range nodes.Shards {
			var late <-chan *store.Entry
			nodes.Reshard(head, func() { late = storetest.Follow(t, follower, "moved") })
			l.awaitCue(followed)
			l.awaitCue(late)
		}
	})
	t.Run("a topic's", func(t *testing.T) {
		notices := storetest.Subscribe(t, follower, "topic")
		nodes.Reshard(mover.topicChannel("topic"), func() {})
		if cue := storetest.Next(t, notices); cue != nil {
			t.Fatalf("got %q before a cue", cue)
		}
		storetest.Eventually(t, "a notice", func() bool {
			must(t, mover.Publish(t.Context(), "topic", []byte("notice")))
			return string(storetest.Next(t, notices)) == "notice"
		})
	})
	t.Run("one made at the shard that its slot has just left", func(t *testing.T) {
		l := newLane(t, mover, "stale")
		nodes.Reshard(logKeys("stale")[0], func() {})
		l.isHeard(storetest.Follow(t, follower, "stale"))
	})

	for l, followed := range bystanders {
		l.isHeard(followed) // and so was not cued
	}
	if n := calls("publish", nodes.Shards...); n > 0 {
		t.Errorf("%d notices were broadcast", n)
	}
}

func TestSubscriptionsLeaveAPrimaryThatBecomesAReplica(t *testing.T) {
	t.Parallel()
	nodes := redistest.StartCluster(t, racer)
	mover, follower := open(t, asRacer(nodes.URL())), open(t, asRacer(nodes.URL()))
	l, shard := newLane(t, mover, "race"), nodes.ShardOf(logKeys("race")[0])
	followed, demoted := storetest.Follow(t, follower, "race"), nodes.Shards[shard]

	nodes.Promote(shard, nodes.AddReplica(shard))
	storetest.Eventually(t, "the connections to the old primary to close", func() bool {
		return !strings.Contains(fmt.Sprint(demoted.Do("client", "list")), "cmd=ping")
	})
	l.awaitCue(followed)
}
