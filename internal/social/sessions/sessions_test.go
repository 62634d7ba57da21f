package sessions_test

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/social/friends"
	"github.com/impatience-race/impatience/internal/social/online"
	"github.com/impatience-race/impatience/internal/social/sessions"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/telemetry"
)

// node is a Tracker whose reads are counted, and can fail.
type node struct {
	testbed.Faulty
	t       *testing.T
	tracker *sessions.Tracker
	reads   atomic.Int64 // of records
	away    atomic.Bool

	// These are another node's.
	players *player.Service
	friends *friends.Service
}

func (n *node) GetMany(ctx context.Context, keys []string) ([]store.Record, error) {
	if n.away.Load() {
		return nil, testbed.ErrAway
	}
	n.reads.Add(int64(len(keys)))
	return n.Faulty.GetMany(ctx, keys)
}

func inFakeTime(t *testing.T, test func(*node)) {
	t.Helper()
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		st, quiet := testbed.Embedded(t), telemetry.New(slog.New(slog.DiscardHandler))
		n := &node{Faulty: testbed.Faulty{Store: st}, t: t, players: player.NewService(st, quiet)}
		n.friends = friends.NewService(st, n.players, quiet)
		own := player.NewService(n, quiet)
		n.tracker = sessions.NewTracker(sessions.Config{
			Records: n, Players: own, Friends: friends.NewService(n, own, quiet), Online: online.NewRoster(n, quiet), Telemetry: quiet,
		})
		go n.tracker.Run(t.Context())
		test(n)
	})
}

func (n *node) check(err error) {
	n.t.Helper()
	if err != nil {
		n.t.Error(err)
	}
}

func (n *node) signUp() player.Account {
	_, token, err := n.players.Create(n.t.Context(), player.Edits{})
	n.check(err)
	account, err := n.players.Authenticate(n.t.Context(), token)
	n.check(err)
	return account
}

// open returns a session, and whether it has been ended.
func (n *node) open(account player.Account) (*sessions.Session, *atomic.Bool) {
	ended := new(atomic.Bool)
	return n.tracker.Open(account, func(sessions.Ending) { ended.Store(true) }), ended
}

func TestABanJustBeforeASessionOpensEndsIt(t *testing.T) {
	inFakeTime(t, func(n *node) {
		ann := n.signUp()
		n.check(n.players.Ban(n.t.Context(), ann.ID, true))
		time.Sleep(time.Second)
		_, ended := n.open(ann)
		time.Sleep(100 * time.Millisecond)
		if !ended.Load() {
			n.t.Error("the session goes on")
		}
	})
}

func TestAnOutageEndsNoSessionAndLosesNoChange(t *testing.T) {
	inFakeTime(t, func(n *node) {
		ann, bo := n.signUp(), n.signUp()
		session, ended := n.open(ann)
		time.Sleep(time.Second)
		n.away.Store(true)
		n.check(n.friends.Block(n.t.Context(), ann.ID, bo.ID))
		time.Sleep(time.Minute)
		n.away.Store(false)
		time.Sleep(5 * time.Second)
		if ended.Load() || !session.Blocks(bo.ID) {
			n.t.Errorf("ended %t, blocks %t", ended.Load(), session.Blocks(bo.ID))
		}
	})
}

func TestPollingIsBoundedAndReachesEveryone(t *testing.T) {
	inFakeTime(t, func(n *node) {
		n.Deaf.Store(true)
		accounts, ended := make([]player.Account, 2100), make([]*atomic.Bool, 2100)
		var opening sync.WaitGroup
		for i := range accounts {
			opening.Go(func() {
				accounts[i] = n.signUp()
				_, ended[i] = n.open(accounts[i])
			})
		}
		opening.Wait()
		time.Sleep(time.Second)
		n.reads.Store(0)
		time.Sleep(5 * time.Second)
		if got := n.reads.Load(); got != 3*2000 {
			n.t.Errorf("a poll read %d records", got)
		}

		const banned = 100 // so that some are surely past the first poll's share
		for _, account := range accounts[:banned] {
			opening.Go(func() { n.check(n.players.Ban(n.t.Context(), account.ID, true)) })
		}
		opening.Wait()
		time.Sleep(10 * time.Second)
		for i := range accounts {
			if ended[i].Load() != (i < banned) {
				n.t.Fatalf("session %d: ended is %t", i, ended[i].Load())
			}
		}
	})
}
