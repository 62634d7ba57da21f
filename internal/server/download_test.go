package server_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	history "github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/match"
)

// addHistory gives a player that many resigned games, and returns their ids, newest first.
func (w *world) addHistory(g guest, races int) []string {
	st, ids := w.open(), make([]string, races)
	var writes errgroup.Group
	for i := range ids {
		ids[i] = uuid.NewString()
		o := history.Outcome{
			RaceID: ids[i], Game: "exit", Format: match.Format{Mode: match.ModeSolo}, Racers: 1,
			EndedAt:  w.now().Add(-time.Duration(i) * time.Minute),
			Standing: match.Standing{Racer: match.Racer{ID: g.id}, Place: 1, State: match.Resigned, BestLeft: 52},
		}
		data, err := store.Encode(keys.History, o)
		check(w.t, err)
		line := store.Ranked{Member: o.RaceID, Score: -o.EndedAt.UnixMilli(), Data: data}
		writes.Go(func() error { return st.SetRank(w.t.Context(), keys.History.Prefix+g.id, line, 0) })
	}
	check(w.t, writes.Wait())
	return ids
}

// stall begins a request whose answer is never read.
func (n *node) stall(path string, headers ...string) {
	n.t.Helper()
	req, err := http.NewRequestWithContext(n.t.Context(), http.MethodGet, site+path, nil)
	check(n.t, err)
	req.Header = headerOf(headers)
	resp, err := n.http.Do(req)
	check(n.t, err)
	n.t.Cleanup(func() { _ = resp.Body.Close() })
	equal(n.t, "the status of "+path, resp.StatusCode, http.StatusOK)
}

func TestALongDownloadIsWholeAndOneAtATime(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann, bo := w.a.guest("Ann"), w.a.guest("Bo")
		want := w.addHistory(ann, 620)
		w.a.stall("/api/v1/me/data", ann.auth()...)
		refused := w.a.call("GET", "/api/v1/me/data", nil, ann.auth()...)
		equal(w.t, "a second download", refused.status, http.StatusTooManyRequests)
		contains(w.t, "the refusal", string(refused.body), "one for each player")
		equal(w.t, "a short download", w.a.call("GET", "/api/v1/me/data", nil, bo.auth()...).status, http.StatusOK)

		time.Sleep(2*time.Minute + time.Second)
		var got []string
		for _, race := range answer[struct{ Races []struct{ RaceID string } }](w.a, "GET", "/api/v1/me/data", nil, ann.auth()...).Races {
			got = append(got, race.RaceID)
		}
		equal(w.t, "the races", got, want)
	})
}
