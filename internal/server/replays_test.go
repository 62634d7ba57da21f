package server_test

import (
	"context"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/match"
)

// slowLogs is a store that takes a second over each reading of a log, and counts those of one.
type slowLogs struct {
	store.Store
	id    string
	count atomic.Int64
}

func (s *slowLogs) ReadLog(ctx context.Context, id string, from int) (store.Page, error) {
	if id == s.id {
		s.count.Add(1)
	}
	time.Sleep(time.Second)
	return s.Store.ReadLog(ctx, id, from)
}

// resignedRace returns the id of a short solo game that is over.
func (w *world) resignedRace(g guest) string {
	c := w.a.alone(g, "solo", exit)
	c.advance(2)
	c.do("resign")
	c.await("result")
	c.hangUp()
	return c.raceID
}

func TestSimultaneousReadersOfARaceShareOneReadingOfItsLog(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann := w.a.guest("Ann")
		id := w.resignedRace(ann)
		st := &slowLogs{Store: w.open(), id: id}
		n := w.newNode(st)
		var readers sync.WaitGroup
		for range 10 {
			bo := n.guest("Bo")
			readers.Go(func() { answer[message](n, "GET", "/api/v1/races/"+id, nil) })
			readers.Go(func() { answer[message](n, "GET", "/api/v1/races/"+id+"/review", nil) })
			readers.Go(func() {
				answer[message](n, "POST", "/api/v1/solo", obj{"from": obj{"raceId": id, "playerId": ann.id, "seq": 1}}, bo.auth()...)
			})
		}
		readers.Wait()
		equal(w.t, "readings", st.count.Load(), 1)
	})
}

// claimActions makes a stored result say that its race was that long, which is what admission goes by.
func (w *world) claimActions(raceID string, actions int) {
	type record struct {
		Result match.Result `json:"result"`
	}
	races := store.Table[record]{Records: w.open(), Format: keys.Race}
	_, _, err := races.Update(w.t.Context(), raceID, func(rec *record, _ bool) error {
		rec.Result.Standings[0].Moves = actions
		return nil
	})
	check(w.t, err)
}

func TestAThirdOfTheLargestRacesIsRefusedWhileTwoAreRead(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann := w.a.guest("Ann")
		var ids []string
		for range 4 {
			ids = append(ids, w.resignedRace(ann))
		}
		for _, id := range ids[:3] {
			w.claimActions(id, 200_100)
		}
		n := w.newNode(&slowLogs{Store: w.open()})
		var readers sync.WaitGroup
		for _, id := range []string{ids[0], ids[1], ids[0], ids[3]} {
			readers.Go(func() { answer[message](n, "GET", "/api/v1/races/"+id, nil) })
			time.Sleep(time.Millisecond)
		}

		refused := n.call("GET", "/api/v1/races/"+ids[2], nil)
		equal(w.t, "the third", []any{refused.status, refused.header.Get("Retry-After")}, []any{http.StatusTooManyRequests, "1"})
		contains(w.t, "the refusal", string(refused.body), "the limit is 450000 actions")
		readers.Wait()
		answer[message](n, "GET", "/api/v1/races/"+ids[2], nil)
	})
}
