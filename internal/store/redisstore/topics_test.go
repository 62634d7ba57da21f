package redisstore

import (
	"fmt"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// lane appends one racer's moves to a log.
type lane struct {
	t     *testing.T
	store *Store
	log   string
	seq   int
}

func newLane(t *testing.T, s *Store, log string) *lane {
	t.Helper()
	must(t, s.CreateLog(t.Context(), log, s.Now().Add(time.Hour), time.Time{}))
	return &lane{t: t, store: s, log: log}
}

// move returns the offset of a new entry. It sends the move again while the store is unavailable.
func (l *lane) move() (offset int) {
	l.t.Helper()
	l.seq++
	storetest.Eventually(l.t, "a move to be stored", func() bool {
		entry, err := l.store.Append(l.t.Context(), l.log, store.Append{Lane: "x", Seq: l.seq})
		offset = entry.Offset
		return err == nil
	})
	return offset
}

// isHeard makes a move, and checks that it is the next thing that followed gets.
func (l *lane) isHeard(followed <-chan *store.Entry) {
	l.t.Helper()
	offset := l.move()
	if entry := storetest.Next(l.t, followed); entry == nil || entry.Offset != offset {
		l.t.Fatalf("%s announced %+v for entry %d", l.log, entry, offset)
	}
}

// calls counts a command's uses on servers.
func calls(command string, servers ...*redistest.Server) (n int) {
	for _, server := range servers {
		n += int(server.Stat(fmt.Sprintf("cmdstat_%s:calls=", command)))
	}
	return n
}

func TestAMoveIsPublishedOnlyWhileAnotherNodeFollows(t *testing.T) {
	t.Parallel()
	test := func(t *testing.T, url, publish string, servers ...*redistest.Server) {
		t.Helper()
		mover, other := open(t, asRacer(url)), open(t, asRacer(url))
		l, before := newLane(t, mover, "race"), calls(publish, servers...)
		l.move()
		own := storetest.Follow(t, mover, "race")
		l.move()
		if n := calls(publish, servers...) - before; n != 0 {
			t.Errorf("%d notices were published for no other node", n)
		}

		t.Run("followed", func(t *testing.T) { l.isHeard(storetest.Follow(t, other, "race")) })
		if entry := storetest.Next(t, own); entry.Seq != l.seq {
			t.Errorf("the mover was sent its move %d", entry.Seq)
		}
		storetest.Eventually(t, "the notices to stop", func() bool {
			before := calls(publish, servers...)
			l.move()
			return calls(publish, servers...) == before
		})
	}
	t.Run("standalone", func(t *testing.T) {
		t.Parallel()
		server := redistest.Start(t, racer)
		test(t, server.URL(), "publish", server)
	})
	t.Run("cluster", func(t *testing.T) {
		t.Parallel()
		nodes := redistest.StartCluster(t, racer)
		test(t, nodes.URL(), "spublish", nodes.Shards...)
	})
}

func TestAFollowerIsNotTakenForAMoverWhoseSubscriptionIsCut(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t, racer)
	mover := open(t, server.URL())
	l := newLane(t, mover, "race")
	storetest.Follow(t, mover, "race")
	followed := storetest.Follow(t, open(t, asRacer(server.URL())), "race")
	server.Do("acl", "setuser", "default", "-subscribe")
	server.Do("client", "kill", "type", "pubsub", "user", "default")
	l.isHeard(followed)
}

func TestAUserWhoMayNotCountSubscribersPublishesEveryMove(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t, racer+" -pubsub")
	s := open(t, asRacer(server.URL()))
	newLane(t, s, "race").isHeard(storetest.Follow(t, s, "race"))
}
