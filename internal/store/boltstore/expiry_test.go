package boltstore

import (
	"errors"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/impatience-race/impatience/internal/store"
)

// rows counts the keys directly in buckets.
func rows(t *testing.T, s *Store, buckets ...[]byte) (n int) {
	t.Helper()
	for _, name := range buckets {
		must(t, s.db.View(func(tx *bolt.Tx) error {
			return tx.Bucket(name).ForEach(func(_, _ []byte) error { n++; return nil })
		}))
	}
	return n
}

func isEmpty(t *testing.T, s *Store) {
	t.Helper()
	synctest.Wait()
	if n := rows(t, s, recordsBucket, logsBucket, rankingsBucket, expiryBucket); n != 0 || len(s.indexes) != 0 {
		t.Errorf("%d rows and %d indexes are left", n, len(s.indexes))
	}
}

// fill writes a record, a log and a ranking called name, all of which expire after life.
func fill(t *testing.T, s *Store, name string, life time.Duration) error {
	ctx, at := t.Context(), s.Now().Add(life)
	_, err := s.Put(ctx, name, []byte("value"), 0, life)
	err = errors.Join(err, s.CreateLog(ctx, name, at, at))
	_, appendErr := s.Append(ctx, name, store.Append{Lane: "x", Seq: 1})
	return errors.Join(err, appendErr, s.SetRank(ctx, name, store.Ranked{Member: "x"}, 1), s.ExpireRanking(ctx, name, at))
}

func TestOneSweepTakesEverythingThatHasExpired(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, t.TempDir())
		var writes []func() error
		for i := range sweepBatch {
			writes = append(writes, func() error { return fill(t, s, fmt.Sprint(i), time.Second) })
		}
		resume := stall(t, s)
		wait := enqueue(writes...)
		resume()
		must(t, errors.Join(wait()...))
		time.Sleep(sweepEvery)
		isEmpty(t, s)
	})
}

func TestSweepSparesASuccessor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, ctx := open(t, t.TempDir()), t.Context()
		must(t, fill(t, s, "name", time.Second))
		time.Sleep(time.Second)
		must(t, fill(t, s, "name", time.Hour))
		time.Sleep(time.Hour - time.Millisecond)

		_, err := store.Get(ctx, s, "name")
		must(t, err)
		page, err := s.ReadLog(ctx, "name", 0)
		must(t, err)
		_, size, err := s.Range(ctx, "name", 0, 1)
		if err != nil || size != 1 || page.Length != 1 || page.Closed {
			t.Fatalf("got %d members and %+v, %v", size, page, err)
		}
		time.Sleep(sweepEvery)
		isEmpty(t, s)
	})
}

func TestRemovalLeavesNothingBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, ctx := open(t, t.TempDir()), t.Context()
		version, err := s.Put(ctx, "key", nil, 0, time.Hour)
		must(t, errors.Join(
			err, s.Delete(ctx, "key", version),
			s.SetRank(ctx, "due", store.Ranked{Member: "x"}, 0),
			s.SetRank(ctx, "due", store.Ranked{Member: "y"}, 0),
			s.ExpireRanking(ctx, "due", s.Now().Add(time.Hour)),
			s.RemoveRank(ctx, "due", "x", 0),
			s.RemoveRank(ctx, "due", "y", 0),
			s.RemoveRank(ctx, "due", "z", 0),
		))
		isEmpty(t, s)
	})
}

func TestLogClosesOnTheMillisecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, ctx := open(t, t.TempDir()), t.Context()
		must(t, s.CreateLog(ctx, "log", s.Now().Add(10*time.Minute), time.Time{}))
		time.Sleep(10*time.Minute - time.Millisecond)
		entry, err := s.Append(ctx, "log", store.Append{Lane: "x", Seq: 1})
		if err != nil || !entry.At.Equal(time.Now()) {
			t.Fatalf("got %+v, %v at %v", entry, err, time.Now())
		}
		time.Sleep(time.Millisecond)
		if _, err := s.Append(ctx, "log", store.Append{Lane: "x", Seq: 2}); !errors.Is(err, store.ErrClosed) {
			t.Errorf("got %v", err)
		}
	})
}
