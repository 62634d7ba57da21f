package moderation_test

import (
	"fmt"
	"maps"
	"testing"
	"testing/synctest"
	"time"

	"github.com/impatience-race/impatience/internal/moderation"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// A veteran here has two pages of history, and some of their deals' boards have expired.
const (
	races    = 560
	interval = 80 * time.Minute
)

// row is what a board has of the only player here.
type row struct {
	listed  bool
	score   int64
	expires int64
}

func boardsIn(t *testing.T, st store.Store) map[string]row {
	t.Helper()
	boards := map[string]row{}
	for _, item := range storetest.Dump(t, st.(store.Dumper), []store.Part{{Kind: store.RankingKind, Prefix: keys.Board.Prefix}}) {
		boards[item.Name] = row{!item.Member.Removed, item.Member.Score, item.Expires.UnixMilli()}
	}
	return boards
}

func expectOffEveryBoard(t *testing.T, st store.Store, before map[string]row) {
	t.Helper()
	for name, r := range boardsIn(t, st) {
		if old, existed := before[name]; r.listed || !existed || r.expires > old.expires {
			t.Fatalf("%s is %+v, and was %+v", name, r, old)
		}
	}
}

// halfWay has one node answer a request, and another die in the job that it leaves.
func halfWay(t *testing.T, st store.Store, begin func(*moderation.Service) error) {
	t.Helper()
	check(t, begin(newNode(st)))
	jobs, _, err := st.Range(t.Context(), keys.DuePlayers, 0, 1)
	check(t, err)
	if len(jobs) == 0 || newNode(dyingAfter(st, 10)).DueJobs().Run(t.Context(), jobs[0].Member) == nil {
		t.Fatal("there was no job left for the node to die in")
	}
}

func TestABanItsLiftingAndADeletionOutliveTheirNodes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, st := t.Context(), testbed.Embedded(t)
		id, survivor := newVeteran(t, st, races, interval), newNode(st)
		before := boardsIn(t, st)
		time.Sleep(time.Minute)

		halfWay(t, st, func(n *moderation.Service) error { return n.Ban(ctx, id, true) })
		if account, _ := survivor.Players.Get(ctx, id); !account.Banned || isOn(t, st, fastest, id) {
			t.Error("the ban did not take effect at once")
		}
		finishJobs(t, survivor)
		expectOffEveryBoard(t, st, before)

		halfWay(t, st, func(n *moderation.Service) error { return n.Ban(ctx, id, false) })
		finishJobs(t, survivor)
		restored := func(got, was row) bool { return got.listed && got.score == was.score && got.expires <= was.expires }
		if after := boardsIn(t, st); !maps.EqualFunc(after, before, restored) {
			t.Errorf("lifting the ban left %d boards that are not the %d from before it", len(after), len(before))
		}

		halfWay(t, st, func(n *moderation.Service) error { return n.DeletePlayer(ctx, id) })
		if _, err := survivor.Players.Get(ctx, id); err == nil || isOn(t, st, fastest, id) {
			t.Error("the deletion did not take effect at once")
		}
		finishJobs(t, survivor)
		expectOffEveryBoard(t, st, before)
		_, lines, err := survivor.Stats.History(ctx, id, 0, 1)
		check(t, err)
		career, err := survivor.Stats.Get(ctx, id)
		check(t, err)
		if lines > 0 || career.Games != nil || career.Sweeping() {
			t.Errorf("a deleted player has %d races and the career %+v", lines, career)
		}
	})
}

func TestTheBoardsFollowTheAccountWhereverARequestDies(t *testing.T) {
	for name, request := range map[string]func(*testing.T, *moderation.Service, string) error{
		"ban":      func(t *testing.T, n *moderation.Service, id string) error { return n.Ban(t.Context(), id, true) },
		"deletion": func(t *testing.T, n *moderation.Service, id string) error { return n.DeletePlayer(t.Context(), id) },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				st := testbed.Embedded(t)
				for writes, died := 0, true; died; writes++ {
					id, dying, survivor := newVeteran(t, st, 1, 0), dyingAfter(st, writes), newNode(st)
					_ = request(t, newNode(dying), id) // whatever it answers
					died = dying.writes.Load() < 0
					finishJobs(t, survivor)
					statuses, err := survivor.Players.Statuses(t.Context(), []string{id})
					check(t, err)
					if removed, listed := statuses[id].Removed, isOn(t, st, fastest, id); listed == removed || listed && !died {
						t.Errorf("after %d writes: removed %v, on the board %v", writes, removed, listed)
					}
				}
			})
		})
	}
}

// BenchmarkVeteran times each request about a player who is on 100,000 deals' boards, and the job that it leaves.
func BenchmarkVeteran(b *testing.B) {
	for name, open := range map[string]func(testing.TB) store.Store{
		"embedded": testbed.Embedded,
		"redis": func(tb testing.TB) store.Store {
			tb.Helper()
			return testbed.Redis(tb, redistest.Start(tb).URL())
		},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				ctx, node := b.Context(), newNode(open(b))
				id := newVeteran(b, node.Store, 100_000, 20*time.Second)
				measure := func(what string, request func() error) {
					began := time.Now()
					check(b, request())
					b.ReportMetric(time.Since(began).Seconds()*1000, fmt.Sprint("ms/", what, "-request"))
					finishJobs(b, node)
					b.ReportMetric(time.Since(began).Seconds(), fmt.Sprint("s/", what, "-job"))
				}
				measure("ban", func() error { return node.Ban(ctx, id, true) })
				measure("unban", func() error { return node.Ban(ctx, id, false) })
				measure("deletion", func() error { return node.DeletePlayer(ctx, id) })
			}
		})
	}
}
