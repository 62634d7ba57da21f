package leaderboard_test

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

var board = leaderboard.Board{Game: "exit", Kind: leaderboard.Rating}

// fill posts players "1" to "n", each at the rank of their number.
var quiet = telemetry.New(slog.New(slog.DiscardHandler))

func fill(t testing.TB, st store.Store, n int) *leaderboard.Service {
	t.Helper()
	boards := leaderboard.NewService(st, quiet)
	var g errgroup.Group
	g.SetLimit(1000)
	for i := 1; i <= n; i++ {
		// Many share a value, as they do on a real board.
		mark := leaderboard.Mark{Value: int64((n - i) / 3), RaceID: "8d3c1a52-5b0e-4c57-9d0a-0d6c7f3e2b11", At: time.UnixMilli(int64(i))}
		g.Go(func() error { return boards.Post(t.Context(), board, strconv.Itoa(i), mark, 1) })
	}
	if err := g.Wait(); err != nil {
		t.Fatal(err)
	}
	return boards
}

func TestViews(t *testing.T) {
	testbed.Each(t, func(t *testing.T, st store.Store) {
		boards := fill(t, st, 20)
		for want, q := range map[string]leaderboard.Query{
			"1:1 2:2 3:3 of 20":               {},
			"19:19 20:20 of 20":               {From: 18},
			"of 20":                           {From: 30},
			"9:9 10:10 11:11 of 20":           {Around: "10"},
			"1:1 2:2 3:3 of 20, pinned 1:1":   {Around: "1", Pin: "1"},
			"1:1 2:2 3:3 of 20, pinned 17:17": {Around: "nobody", Pin: "17"},
			"1:4 2:9 3:12 of 4, pinned 4:15":  {Among: []string{"15", "9", "nobody", "4", "12"}, Pin: "15"},
			"3:12 4:15 of 4":                  {Among: []string{"15", "9", "4", "12"}, Around: "15"},
		} {
			q.Limit = 3
			page, err := boards.Read(t.Context(), board, q)
			var rows strings.Builder
			for _, e := range page.Entries {
				fmt.Fprintf(&rows, "%d:%s ", e.Rank, e.PlayerID)
			}
			got := fmt.Sprint(rows.String(), "of ", page.Size)
			if page.Pinned != nil {
				got += fmt.Sprintf(", pinned %d:%s", page.Pinned.Rank, page.Pinned.PlayerID)
			}
			if err != nil || got != want {
				t.Errorf("%+v: got %q, %v; want %q", q, got, err, want)
			}
		}
	})
}

func openRedis(t testing.TB) store.Store {
	t.Helper()
	return testbed.Redis(t, redistest.Start(t, "appendonly no").URL())
}

func BenchmarkRead(b *testing.B) {
	for _, c := range []struct {
		name    string
		players int
		open    func(testing.TB) store.Store
	}{
		{"embedded", 100_000, testbed.Embedded},
		{"redis", 1_000_000, openRedis},
	} {
		b.Run(c.name, func(b *testing.B) {
			boards := fill(b, c.open(b), c.players)
			for _, view := range []string{"top", "around"} {
				b.Run(view, func(b *testing.B) {
					for b.Loop() {
						me := strconv.Itoa(1 + rand.IntN(c.players))
						q := leaderboard.Query{Limit: 50, Pin: me}
						if view == "around" {
							q.Around = me
						}
						if page, err := boards.Read(b.Context(), board, q); err != nil || page.Size != c.players {
							b.Fatal(page.Size, err)
						}
					}
				})
			}
		})
	}
}
