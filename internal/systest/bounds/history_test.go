package bounds

import (
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/testkit/telemetrytest"
	"github.com/impatience-race/impatience/match"
)

const historyLength = 100_000

func BenchmarkLongHistory(b *testing.B) {
	var veteran guest
	fill := func(b *testing.B, st store.Store) { b.Helper(); veteran = addVeteran(b, st) }
	onBothStores(b, setup{memoryCap: 512, fill: fill}, func(n *node) {
		began := time.Now()
		_, err := call[object](n, guest{}, http.MethodGet, fmt.Sprintf("/players/%s/races?limit=100&cursor=%d", veteran.Player.ID, historyLength-100), nil)
		check(n.b, err)
		n.report(time.Since(began), "last-page")

		n.beside("downloads", func() {
			var answered atomic.Int64
			began := time.Now()
			each(n.b, readers, readers, func(int) error {
				status, err := n.request(veteran, http.MethodGet, "/me/data", nil, io.Discard)
				if err != nil {
					return err
				}
				if status == http.StatusOK {
					answered.Add(1)
				}
				return answeredOrRefused(status)
			})
			n.report(time.Since(began), "downloads")
			n.b.ReportMetric(float64(answered.Load()), "answered")
		})
	})
}

// addVeteran writes a player and their history straight to the store.
func addVeteran(b *testing.B, st store.Store) (g guest) {
	b.Helper()
	p, token, err := player.NewService(st, telemetrytest.New().Telemetry).Create(b.Context(), player.Edits{})
	check(b, err)
	g.Player.ID, g.Token = p.ID, token
	each(b, historyLength, 1000, func(i int) error {
		o := stats.Outcome{
			RaceID: uuid.NewString(), Game: "exit", Format: match.Format{Mode: match.ModeSolo}, DealCode: "exit-000000000001", Racers: 1,
			EndedAt:  st.Now().Add(-time.Duration(i) * time.Minute),
			Standing: match.Standing{Racer: match.Racer{ID: p.ID}, Place: 1, State: match.Cleared, Time: time.Minute, Moves: 26},
		}
		data, err := store.Encode(keys.History, o)
		if err != nil {
			return err
		}
		return st.SetRank(b.Context(), keys.History.Prefix+p.ID, store.Ranked{Member: o.RaceID, Score: -o.EndedAt.UnixMilli(), Data: data}, 0)
	})
	return g
}
