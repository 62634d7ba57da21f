package moderation_test

import (
	"context"
	"fmt"
	"log/slog"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/moderation"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/social"
	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/due"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/store/retention"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/match"
	"github.com/impatience-race/impatience/match/referee"
)

var (
	quiet   = telemetry.New(slog.New(slog.DiscardHandler))
	fastest = leaderboard.Board{Game: "exit", Kind: leaderboard.Fastest, Difficulty: solver.Medium}
)

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func newNode(st store.Store) *moderation.Service {
	players := player.NewService(st, quiet)
	careers := stats.NewService(st, players, leaderboard.NewService(st, quiet), quiet)
	return moderation.New(moderation.Config{
		Store: st, Players: players, Stats: careers, Telemetry: quiet,
		Referee: referee.New(referee.Config{Store: st, Telemetry: quiet}),
		Social:  social.New(social.Config{Store: st, Players: players, Stats: careers, Telemetry: quiet}),
		Erasers: []moderation.Eraser{{Name: "statistics", Erase: careers.Delete}},

		UpdateCups: func(context.Context, string) error { return nil },
	})
}

// finishJobs runs a node's poller until no job is left.
func finishJobs(tb testing.TB, node *moderation.Service) {
	tb.Helper()
	ctx, stop := context.WithCancel(tb.Context())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		due.Poll(ctx, quiet, node.DueJobs(), node.DueAmendments())
	}()
	defer func() { stop(); <-stopped }()
	for deadline := time.Now().Add(5 * time.Minute); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		_, jobs, err := node.Store.Range(ctx, keys.DuePlayers, 0, 1)
		check(tb, err)
		_, amendments, err := node.Store.Range(ctx, keys.DueAmendments, 0, 1)
		check(tb, err)
		if jobs+amendments == 0 {
			return
		}
	}
	tb.Fatal("the jobs were never finished")
}

// newVeteran stores a player who has cleared so many deals, one at each interval up to now.
// The boards of those that they cleared too long ago have expired.
func newVeteran(tb testing.TB, st store.Store, races int, interval time.Duration) string {
	tb.Helper()
	ctx, node, boards, now := tb.Context(), newNode(st), leaderboard.NewService(st, quiet), st.Now()
	p, _, err := node.Players.Create(ctx, player.Edits{})
	check(tb, err)
	run := match.Standing{Racer: match.Racer{ID: p.ID}, Place: 1, State: match.Cleared, Time: time.Minute, Moves: 26, Plays: 26}
	solo := match.Format{Mode: match.ModeSolo}

	var g errgroup.Group
	g.SetLimit(512)
	for i := 1; i < races; i++ {
		g.Go(func() error {
			age := time.Duration(i) * interval
			o := stats.Outcome{
				RaceID: fmt.Sprint("race-", i), Game: "exit", Format: solo, DealCode: fmt.Sprint("exit-", i), Difficulty: solver.Medium,
				Racers: 1, EndedAt: now.Add(-age), FinishedAt: now.Add(-age), Standing: run,
			}
			line, err := store.Encode(keys.History, o)
			if err == nil {
				err = st.SetRank(ctx, keys.History.Prefix+p.ID, store.Ranked{Member: o.RaceID, Score: -o.EndedAt.UnixMilli(), Data: line}, 0)
			}
			if err != nil || age >= retention.Period {
				return err
			}
			board := leaderboard.Board{Game: "exit", Kind: leaderboard.Deal, Subject: o.DealCode}
			return boards.Post(ctx, board, p.ID, leaderboard.Mark{Value: run.Time.Milliseconds(), RaceID: o.RaceID, At: o.FinishedAt, Place: 1}, 1)
		})
	}
	check(tb, g.Wait())

	// The latest race is their best. Recording it folds all of the others.
	run.Time /= 2
	spec := match.Spec{Format: solo, ID: "race-0", Rules: "exit/1", DealCode: "exit-0", Difficulty: solver.Medium, StartsAt: now.Add(-run.Time), Racers: []match.Racer{run.Racer}}
	check(tb, node.Stats.Record(ctx, match.Result{Spec: spec, EndedAt: now, Standings: []match.Standing{run}}))
	return p.ID
}

func isOn(tb testing.TB, st store.Store, b leaderboard.Board, playerID string) bool {
	tb.Helper()
	found, err := leaderboard.NewService(st, quiet).Find(tb.Context(), b, playerID)
	check(tb, err)
	return len(found) > 0
}

// mortal is the store of a node that dies after so many more writes.
type mortal struct {
	store.Store
	writes atomic.Int64
}

func dyingAfter(st store.Store, writes int) *mortal {
	m := &mortal{Store: st}
	m.writes.Store(int64(writes))
	return m
}

func (m *mortal) Put(ctx context.Context, key string, value []byte, expect store.Version, ttl time.Duration) (store.Version, error) {
	if m.writes.Add(-1) < 0 {
		return 0, testbed.ErrAway
	}
	return m.Store.Put(ctx, key, value, expect, ttl)
}

func (m *mortal) SetRank(ctx context.Context, ranking string, r store.Ranked, v store.Version) error {
	if m.writes.Add(-1) < 0 {
		return testbed.ErrAway
	}
	return m.Store.SetRank(ctx, ranking, r, v)
}

func (m *mortal) RemoveRank(ctx context.Context, ranking, member string, v store.Version) error {
	if m.writes.Add(-1) < 0 {
		return testbed.ErrAway
	}
	return m.Store.RemoveRank(ctx, ranking, member, v)
}
