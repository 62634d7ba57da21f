package actions

import (
	"log/slog"
	"strconv"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/telemetry"
)

func TestAFullLogDropsItsOldestEntries(t *testing.T) {
	st := testbed.Embedded(t)
	log := NewLog(st, telemetry.New(slog.New(slog.DiscardHandler)))
	// Written together, they share the store's commits. The log is one over, as after a failed trim.
	var fill errgroup.Group
	fill.SetLimit(1000)
	for age := range MaxEntries + 1 {
		fill.Go(func() error {
			id := strconv.Itoa(age)
			data, err := store.Encode(keys.Actions, Entry{ID: id})
			if err != nil {
				return err
			}
			return st.SetRank(t.Context(), keys.Actions.Prefix, store.Ranked{Member: id, Score: int64(age), Data: data}, 0)
		})
	}
	if err := fill.Wait(); err != nil {
		t.Fatal(err)
	}
	if err := log.Add(t.Context(), Entry{Action: Ban}); err != nil {
		t.Fatal(err)
	}
	latest, size, err := log.Read(t.Context(), 0, 1)
	if err != nil || size != MaxEntries || latest[0].Action != Ban {
		t.Fatalf("the log has %d entries and begins with %v (%v), want %d and the ban", size, latest, err, MaxEntries)
	}
	oldest, _, err := log.Read(t.Context(), MaxEntries-1, 1)
	if want := strconv.Itoa(MaxEntries - 2); err != nil || oldest[0].ID != want {
		t.Errorf("the log ends with %v (%v), want entry %s", oldest, err, want)
	}
}
