package server_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/app"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/testkit/telemetrytest"
)

// spoil replaces the value of a record.
func (w *world) spoil(key, value string) {
	w.t.Helper()
	st := w.open()
	rec, err := store.Get(w.t.Context(), st, key)
	check(w.t, err)
	_, err = st.Put(w.t.Context(), key, []byte(value), rec.Version, 0)
	check(w.t, err)
}

const (
	newerValue   = `{"format":99,"value":"reshaped"}`
	damagedValue = `{"format":1,"val`
)

func TestListsGoOnWithoutWhatTheyCannotRead(t *testing.T) {
	log := telemetrytest.New()
	inFakeTime(t, func(w *world) {
		ctx, st := w.t.Context(), w.open()
		_, cs := w.race(exit, "Ann")
		ann := cs[0]
		time.Sleep(time.Minute)
		ann.clear()
		result := ann.await("result")
		annID := result.Standings[0].PlayerID
		board := "/api/v1/leaderboards/exit/deal?dealCode=" + result.DealCode

		var codes []string
		for _, name := range []string{"Bo", "Cy", "Di"} {
			code, _ := w.gather(obj{"game": "exit", "public": true}, name)
			codes = append(codes, code)
		}
		time.Sleep(3 * time.Second) // either node may read Ann's history for evidence until then
		w.spoil(keys.Room.Prefix+codes[0], newerValue)
		w.spoil(keys.Room.Prefix+codes[1], damagedValue)
		for _, ranking := range []string{keys.History.Prefix + annID, keys.Board.Prefix + "exit/deal/" + result.DealCode} {
			check(w.t, st.SetRank(ctx, ranking, store.Ranked{Member: "newer", Data: []byte(newerValue)}, 0))
		}

		for range 2 {
			var got struct{ Rooms, Races, Entries []json.RawMessage }
			for _, path := range []string{"/api/v1/rooms", "/api/v1/players/" + annID + "/races", board} {
				check(w.t, json.Unmarshal(w.a.call("GET", path, nil).body, &got))
			}
			equal(w.t, "rooms, races and entries", [3]int{len(got.Rooms), len(got.Races), len(got.Entries)}, [3]int{1, 1, 1})
		}
		equal(w.t, "lines in the log", log.Logged("unreadable"), 4)
		_, listed, err := st.Range(ctx, keys.PublicRooms, 0, 1)
		check(w.t, err)
		equal(w.t, "rooms left in the directory, for nodes that can read them", listed, 3)
		equal(w.t, "a newer room by its code", w.a.call("GET", "/api/v1/rooms/"+codes[0], nil).code(), "internal")

		w.spoil(keys.Player.Prefix+annID, newerValue)
		contains(w.t, "a board with a newer player", string(w.a.call("GET", board, nil).body), "Unknown player")
	}, func(c *app.Config) { c.Log = log.Log })
}
