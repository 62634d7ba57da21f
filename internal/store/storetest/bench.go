package storetest

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/store"
)

// BenchmarkAppend measures appends by one racer and by crowds, in races of
// eight, each of which has a follower. Every racer has one append in flight.
func BenchmarkAppend(b *testing.B, s store.Store) {
	const raceSize = 8
	move := []byte(`{"format":1,"value":{"do":"pair","a":11,"b":4}}`)
	for _, racers := range []int{1, 64, 2000} {
		b.Run(fmt.Sprint("racers=", racers), func(b *testing.B) {
			logs := make([]string, (racers+raceSize-1)/raceSize)
			for i := range logs {
				logs[i] = fmt.Sprint("race", rand.Uint64())
				if err := s.CreateLog(b.Context(), logs[i], s.Now().Add(time.Hour), s.Now().Add(time.Hour)); err != nil {
					b.Fatal(err)
				}
				b.Cleanup(s.FollowLog(logs[i], func(*store.Entry) {}))
			}
			b.ReportAllocs()
			b.ResetTimer()
			crowd(b, racers, b.N, func(ctx context.Context, racer, turn, _ int) error {
				_, err := s.Append(ctx, logs[racer/raceSize], store.Append{Lane: fmt.Sprint(racer), Seq: turn, Data: move})
				return err
			})
		})
	}
}

// BenchmarkRanking measures a leaderboard's queries, one at a time, on size members.
func BenchmarkRanking(b *testing.B, s store.Store, size int) {
	const board, page = "board", 50
	member := func(i int) string { return fmt.Sprintf("%036d", i) }
	crowd(b, 1000, size, func(ctx context.Context, _, _, i int) error {
		r := store.Ranked{Member: member(i), Score: rand.Int64N(3000), Tie: int64(i), Data: []byte(`{"race":"0123456789abcdef"}`)}
		return s.SetRank(ctx, board, r, 1)
	})

	ranks := func(ctx context.Context, n int) ([]store.Placed, error) {
		members := make([]string, n)
		for i, first := 0, rand.N(size-n); i < n; i++ {
			members[i] = member(first + i)
		}
		return s.Ranks(ctx, board, members)
	}
	pageFrom := func(ctx context.Context, from int) ([]store.Placed, error) {
		members, _, err := s.Range(ctx, board, min(max(from, 0), size-page), page)
		return members, err
	}
	run := func(name string, query func(context.Context) ([]store.Placed, error)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if members, err := query(b.Context()); err != nil || len(members) != page {
					b.Fatalf("got %d members, %v", len(members), err)
				}
			}
		})
	}
	run("top", func(ctx context.Context) ([]store.Placed, error) { return pageFrom(ctx, 0) })
	run("page", func(ctx context.Context) ([]store.Placed, error) { return pageFrom(ctx, rand.N(size)) })
	run("ranks", func(ctx context.Context) ([]store.Placed, error) { return ranks(ctx, page) })
	run("around", func(ctx context.Context) ([]store.Placed, error) {
		me, err := ranks(ctx, 1)
		if err != nil {
			return nil, err
		}
		return pageFrom(ctx, me[0].Rank-page/2)
	})
}

// crowd shares jobs, numbered from 0, among workers, whose turns count from 1.
func crowd(b *testing.B, workers, jobs int, do func(ctx context.Context, worker, turn, job int) error) {
	b.Helper()
	var taken atomic.Int64
	var group errgroup.Group
	for worker := range workers {
		group.Go(func() error {
			// Each has a context of its own, as each socket does.
			ctx, cancel := context.WithCancel(b.Context())
			defer cancel()
			for turn := 1; ; turn++ {
				job := int(taken.Add(1)) - 1
				if job >= jobs {
					return nil
				}
				if err := do(ctx, worker, turn, job); err != nil {
					return err
				}
			}
		})
	}
	if err := group.Wait(); err != nil {
		b.Fatal(err)
	}
}
