package boltstore

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/storetest"
)

// commits returns how many transactions the file has had.
func commits(t *testing.T, s *Store) (n int) {
	t.Helper()
	must(t, s.db.View(func(tx *bolt.Tx) error { n = tx.ID(); return nil }))
	return n
}

// stall holds the writer in the middle of a group, as a slow disk would, until resume is called.
func stall(t *testing.T, s *Store) (resume func()) {
	release := make(chan struct{})
	go func() { _ = s.write(t.Context(), func(*txn) error { <-release; return nil }) }()
	synctest.Wait()
	return func() { close(release) }
}

// enqueue starts each write in turn, so that all wait in that order for a
// stalled writer. It returns a function that waits for their errors.
func enqueue(writes ...func() error) (wait func() []error) {
	errs := make([]error, len(writes))
	var group sync.WaitGroup
	for i, write := range writes {
		group.Go(func() { errs[i] = write() })
		synctest.Wait()
	}
	return func() []error { group.Wait(); return errs }
}

func TestGroupSharesACommitAndSurvivesItsFailures(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, ctx := open(t, t.TempDir()), t.Context()
		must(t, s.CreateLog(ctx, "log", s.Now().Add(time.Hour), time.Time{}))
		followed := storetest.Follow(t, s, "log")
		tooLong := strings.Repeat("x", bolt.MaxKeySize+1)
		move := func(lane string, seq int) func() error {
			return func() error { _, err := s.Append(ctx, "log", store.Append{Lane: lane, Seq: seq}); return err }
		}

		before, resume := commits(t, s), stall(t, s)
		wait := enqueue(
			move("x", 1),
			move("x", 3),     // refused before it changes anything
			move(tooLong, 1), // fails halfway
			func() error { return s.SetRank(ctx, "board", store.Ranked{Member: tooLong}, 0) },
			move("x", 2),
		)
		resume()
		errs := wait()
		if errs[0] != nil || !errors.Is(errs[1], store.ErrConflict) || errs[2] == nil || errs[3] == nil || errs[4] != nil {
			t.Fatalf("got %v", errs)
		}
		page, err := s.ReadLog(ctx, "log", 0)
		must(t, err)
		synctest.Wait()
		got := fmt.Sprintf("%d commit, %d stored, %d announced, %d rankings", commits(t, s)-before, page.Length, len(followed), rows(t, s, rankingsBucket))
		if want := "1 commit, 2 stored, 2 announced, 0 rankings"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}

func TestFailedCommitAnnouncesNothingAndHarmsNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, ctx := open(t, t.TempDir()), t.Context()
		must(t, s.CreateLog(ctx, "log", s.Now().Add(time.Hour), time.Time{}))
		followed := storetest.Follow(t, s, "log")
		move := store.Append{Lane: "x", Seq: 1, Data: make([]byte, 1<<20)}

		resume := stall(t, s)
		s.db.MaxSize = len(contents(t, s)) // a full disk
		wait := enqueue(
			func() error { _, err := s.Append(ctx, "log", move); return err },
			func() error { return s.SetRank(ctx, "board", store.Ranked{Member: "x"}, 0) },
		)
		resume()
		for _, err := range wait() {
			if err == nil || !strings.Contains(err.Error(), s.String()) {
				t.Fatalf("got %v", err)
			}
		}
		synctest.Wait()
		if len(followed) != 0 || len(s.indexes) != 0 {
			t.Fatalf("%d announced and %d rankings indexed", len(followed), len(s.indexes))
		}
		s.db.MaxSize = 0
		if entry, err := s.Append(ctx, "log", move); err != nil || entry.Offset != 0 {
			t.Errorf("with room again, got offset %d, %v", entry.Offset, err)
		}
	})
}

func TestCallsHonourTheirContextsWhileTheDiskStalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, t.TempDir())
		defer stall(t, s)()
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		wait := enqueue(
			func() error { _, err := store.Get(ctx, s, "key"); return err },
			func() error { _, err := s.Put(ctx, "key", nil, 0, 0); return err },
		)
		for _, err := range wait() {
			if !errors.Is(err, context.DeadlineExceeded) {
				t.Errorf("got %v", err)
			}
		}
	})
}

func TestIdleStoreWritesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, ctx := open(t, t.TempDir()), t.Context()
		_, err := s.Put(ctx, "key", nil, 0, 48*time.Hour)
		must(t, err)
		before := commits(t, s)
		time.Sleep(24 * time.Hour)
		must(t, s.Ping(ctx))
		must(t, s.RemoveRank(ctx, "board", "absent", 0))
		if _, err := s.Put(ctx, "key", nil, 0, 0); !errors.Is(err, store.ErrConflict) {
			t.Fatalf("got %v", err)
		}
		if n := commits(t, s) - before; n != 0 {
			t.Errorf("%d commits", n)
		}
	})
}

func TestSubscriberThatFallsBehindIsCued(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := open(t, t.TempDir())
		release := make(chan struct{})
		var notices, cues int
		defer s.Subscribe("topic", func(notice []byte) {
			<-release
			if notice == nil {
				cues++
			} else {
				notices++
			}
		})()
		synctest.Wait()
		for range maxBacklog + 10 {
			must(t, s.Publish(t.Context(), "topic", []byte("x")))
		}
		close(release)
		synctest.Wait()
		if notices != maxBacklog || cues != 2 {
			t.Errorf("got %d notices and %d cues", notices, cues)
		}
	})
}
