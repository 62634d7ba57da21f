package moderation_test

import (
	"context"
	"reflect"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/moderation"
	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
	"github.com/impatience-race/impatience/match"
)

// settle stores and counts a rated race that the players have just cleared, a second apart from 20 s on.
func settle(tb testing.TB, st store.Store, dealCode string, playerIDs ...string) string {
	tb.Helper()
	ctx, node, now := tb.Context(), newNode(st), st.Now()
	result := match.Result{EndedAt: now, Spec: match.Spec{
		Format: match.Format{Mode: match.ModeRace}, ID: uuid.NewString(), Rules: "exit/1",
		DealCode: dealCode, Difficulty: solver.Medium, Rated: true, StartsAt: now.Add(-time.Minute),
	}}
	for i, id := range playerIDs {
		run := match.Standing{Racer: match.Racer{ID: id}, Place: i + 1, State: match.Cleared, Time: time.Duration(20+i) * time.Second, Plays: 26}
		result.Spec.Racers, result.Standings = append(result.Spec.Racers, run.Racer), append(result.Standings, run)
	}
	check(tb, node.Stats.Rate(ctx, &result))
	races := store.Table[map[string]any]{Records: st, Format: keys.Race}
	_, err := races.Put(ctx, result.Spec.ID, map[string]any{"spec": result.Spec, "result": result, "settled": true}, 0)
	check(tb, err)
	check(tb, node.Stats.Record(ctx, result))
	return result.Spec.ID
}

// counted is a player's statistics, and their marks on some boards.
type counted struct {
	games map[string]*stats.Stats
	marks map[leaderboard.Board]leaderboard.Mark
}

func countedFor(t *testing.T, st store.Store, playerID, dealCode string) counted {
	t.Helper()
	career, err := newNode(st).Stats.Get(t.Context(), playerID)
	check(t, err)
	if career.Recount != nil {
		t.Fatalf("a recount is left at %d races", career.Recount.Tally.Folded)
	}
	c := counted{career.Games, map[leaderboard.Board]leaderboard.Mark{}}
	for _, b := range []leaderboard.Board{
		fastest, {Game: "exit", Kind: leaderboard.Rating}, {Game: "exit", Kind: leaderboard.Victories}, {Game: "exit", Kind: leaderboard.Deal, Subject: dealCode},
	} {
		found, err := leaderboard.NewService(st, quiet).Find(t.Context(), b, playerID)
		check(t, err)
		for _, e := range found {
			c.marks[b] = e.Mark
		}
	}
	return c
}

func TestARemovalAndItsRestorationAreWholeWhereverANodeDies(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, st := t.Context(), testbed.Embedded(t)
		cheat, honest := newVeteran(t, st, 2, interval), newVeteran(t, st, 1, 0)
		time.Sleep(time.Hour)
		never := countedFor(t, st, cheat, "exit-1")
		raceID := settle(t, st, "exit-1", cheat, honest)
		asRaced, survivor := []counted{countedFor(t, st, cheat, "exit-1"), countedFor(t, st, honest, "exit-1")}, newNode(st)

		for writes, died := 0, true; died; writes++ {
			died = false
			for _, removed := range []bool{true, false} {
				dying := dyingAfter(st, writes)
				_ = newNode(dying).SetRemoved(ctx, raceID, cheat, removed) // whatever it answers
				died = died || dying.writes.Load() < 0
				finishJobs(t, survivor)

				result, err := survivor.Referee.Result(ctx, raceID)
				check(t, err)
				got := []counted{countedFor(t, st, cheat, "exit-1"), countedFor(t, st, honest, "exit-1")}
				whole := reflect.DeepEqual(got, asRaced)
				if result.Standings[0].Removed {
					whole = reflect.DeepEqual(got[0], never) && got[1].games["exit"].RatedRaces == 0
				}
				if !whole {
					t.Fatalf("after %d writes, removed is %v and the players have %+v", writes, result.Standings[0].Removed, got)
				}
			}
		}
	})
}

// counting is a store that counts the members of rankings that are read.
type counting struct {
	store.Store
	read atomic.Int64
}

func (c *counting) Range(ctx context.Context, ranking string, from, limit int) ([]store.Placed, int, error) {
	members, size, err := c.Store.Range(ctx, ranking, from, limit)
	c.read.Add(int64(len(members)))
	return members, size, err
}

func TestARequestReadsOnePageOfALongHistoryAndAJobTheRest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const oldDeal = "exit-530" // on the second page
		ctx, st := t.Context(), testbed.Embedded(t)
		id := newVeteran(t, st, races, interval)
		time.Sleep(time.Minute)
		never := countedFor(t, st, id, oldDeal)
		first := settle(t, st, oldDeal, id)
		time.Sleep(time.Minute)
		second := settle(t, st, oldDeal, id)

		for _, raceID := range []string{first, second} { // the second starts the recount again
			watched := &counting{Store: st}
			check(t, newNode(watched).SetRemoved(ctx, raceID, id, true))
			if read := watched.read.Load(); read >= races {
				t.Errorf("the request read %d rows", read)
			}
		}
		finishJobs(t, newNode(st))
		if got := countedFor(t, st, id, oldDeal); !reflect.DeepEqual(got, never) {
			t.Errorf("got %+v, want %+v", got, never)
		}
	})
}

// BenchmarkRemoval reports how long a removal's request takes, and then its job, for a player with 100,000 races.
func BenchmarkRemoval(b *testing.B) {
	for name, open := range map[string]func() store.Store{
		"embedded": func() store.Store { return testbed.Embedded(b) },
		"redis":    func() store.Store { return testbed.Redis(b, redistest.Start(b).URL()) },
	} {
		b.Run(name, func(b *testing.B) {
			st := open()
			id := newVeteran(b, st, 100_000, 24*time.Hour)
			measureRemoval(b, newNode(st), settle(b, st, "exit-1", id))
		})
	}
}

func measureRemoval(b *testing.B, node *moderation.Service, raceID string) {
	b.Helper()
	for removed := true; b.Loop(); removed = !removed {
		began := time.Now()
		check(b, node.SetRemoved(b.Context(), raceID, "", removed))
		b.ReportMetric(float64(time.Since(began).Milliseconds()), "request-ms")
		finishJobs(b, node)
		b.ReportMetric(time.Since(began).Seconds(), "job-s")
	}
}
