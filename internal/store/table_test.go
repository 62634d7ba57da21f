package store_test

import (
	"context"
	"errors"
	"maps"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/boltstore"
	"github.com/impatience-race/impatience/internal/testkit/rapidseed"
)

func TestMain(m *testing.M) {
	rapidseed.Fix()
	goleak.VerifyTestMain(m)
}

func newTable(t *testing.T) store.Table[int] {
	t.Helper()
	s, err := boltstore.Open(t.TempDir())
	is(t, err, nil)
	t.Cleanup(func() { is(t, s.Close(), nil) })
	return store.Table[int]{Records: s, Format: store.Format{Prefix: "n:", Version: 1}}
}

func is(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got error %v, want %v", err, want)
	}
}

func holds(t *testing.T, table store.Table[int], id string, want int, wantVersion store.Version) {
	t.Helper()
	got, version, err := table.Get(t.Context(), id)
	if err != nil || got != want || version != wantVersion {
		t.Fatalf("got %d at version %d, %v; want %d at %d", got, version, err, want, wantVersion)
	}
}

func TestTableKeepsValuesUnderItsPrefix(t *testing.T) {
	table, ctx := newTable(t), t.Context()
	version, err := table.Put(ctx, "a", 1, 0)
	is(t, err, nil)
	_, err = table.Put(ctx, "b", 0, 0)
	is(t, err, nil)
	_, err = table.Put(ctx, "a", 2, 0)
	is(t, err, store.ErrConflict)
	holds(t, table, "a", 1, version)
	_, err = store.Get(ctx, table.Records, "n:a")
	is(t, err, nil)

	values, err := table.GetMany(ctx, []string{"b", "absent", "a"})
	if want := map[string]int{"a": 1, "b": 0}; err != nil || !maps.Equal(values, want) {
		t.Errorf("got %v, %v; want %v", values, err, want)
	}
	is(t, table.Delete(ctx, "a", version-1), store.ErrConflict)
	is(t, table.Delete(ctx, "a", version), nil)
	_, _, err = table.Get(ctx, "a")
	is(t, err, store.ErrNotFound)
}

func TestTableExpiresFromTheLastWrite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		table := newTable(t)
		table.TTL = time.Hour
		var version store.Version
		for n := range 3 {
			var err error
			version, err = table.Put(t.Context(), "a", n, version)
			is(t, err, nil)
			time.Sleep(time.Hour - time.Millisecond)
			holds(t, table, "a", n, version)
		}
		time.Sleep(time.Millisecond)
		_, _, err := table.Get(t.Context(), "a")
		is(t, err, store.ErrNotFound)
	})
}

func TestTableLeavesANewerFormatAlone(t *testing.T) {
	table, ctx := newTable(t), t.Context()
	version, err := table.Records.Put(ctx, "n:a", []byte(`{"format":2,"value":7}`), 0, 0)
	is(t, err, nil)
	_, err = table.GetMany(ctx, []string{"a"})
	is(t, err, store.ErrNewerFormat)
	_, _, err = table.Update(ctx, "a", func(*int, bool) error { return nil })
	is(t, err, store.ErrNewerFormat)
	if record, err := store.Get(ctx, table.Records, "n:a"); err != nil || record.Version != version {
		t.Errorf("the record became %+v, %v", record, err)
	}
}

func TestUpdateStartsOverAfterAnotherWriter(t *testing.T) {
	table := newTable(t)
	var existed []bool
	got, version, err := table.Update(t.Context(), "a", func(n *int, exists bool) error {
		existed = append(existed, exists)
		*n++
		if exists {
			return nil
		}
		_, err := table.Put(t.Context(), "a", 10, 0)
		return err
	})
	if err != nil || got != 11 || len(existed) != 2 || existed[0] || !existed[1] {
		t.Fatalf("got %d, %v, having been told %v", got, err, existed)
	}
	holds(t, table, "a", 11, version)
}

func TestUpdateWritesNothingWhenChangeDeclines(t *testing.T) {
	table, ctx := newTable(t), t.Context()
	version, err := table.Put(ctx, "a", 1, 0)
	is(t, err, nil)

	got, gotVersion, err := table.Update(ctx, "a", func(*int, bool) error { return store.ErrUnchanged })
	if err != nil || got != 1 || gotVersion != version {
		t.Errorf("got %d at version %d, %v", got, gotVersion, err)
	}
	refusal := errors.New("no")
	_, _, err = table.Update(ctx, "a", func(n *int, _ bool) error { *n++; return refusal })
	is(t, err, refusal)
	holds(t, table, "a", 1, version)
}

func TestUpdateThatAlwaysLosesEndsWithItsContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		table := newTable(t)
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		defer cancel()
		var rival store.Version
		_, _, err := table.Update(ctx, "a", func(*int, bool) (err error) {
			rival, err = table.Put(t.Context(), "a", 5, rival)
			return err
		})
		is(t, err, context.DeadlineExceeded)
		holds(t, table, "a", 5, rival)
	})
}

func TestAMemoFollowsTheRecordAndSharesNothing(t *testing.T) {
	table := store.Table[[]int]{Records: newTable(t).Records, Format: first, Cache: store.NewCache(func(v *[]int) *[]int { return new(slices.Clone(*v)) })}
	var version store.Version
	for want := range 3 {
		var err error
		version, err = table.Put(t.Context(), "a", []int{want}, version)
		is(t, err, nil)
		for range 2 {
			got, _, err := table.Get(t.Context(), "a")
			if err != nil || got[0] != want {
				t.Fatalf("got %v, %v; want %d", got, err, want)
			}
			got[0] = -1
		}
	}
}
