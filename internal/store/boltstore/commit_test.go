package boltstore

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/impatience-race/impatience/internal/store"
)

func TestReadsGoOnWhileCommitsFailSlowly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		s, err := OpenLogged(t.TempDir(), slog.New(slog.NewTextHandler(&log, nil)))
		must(t, err)
		defer s.Close()
		ctx := t.Context()
		write := func() error { return s.SetRank(ctx, "board", store.Ranked{Member: fmt.Sprint(time.Now())}, 0) }
		must(t, write())

		const rescan = 2 * time.Second
		rescans := 0
		s.commitFile = func(*bolt.Tx) error {
			rescans++
			time.Sleep(rescan)
			return syscall.ENOSPC
		}
		for end := time.Now().Add(30 * time.Second); time.Now().Before(end); time.Sleep(500 * time.Millisecond) {
			wait, began := enqueue(write), time.Now()
			if _, size, err := s.Range(ctx, "board", 0, 9); err != nil || size != 1 || time.Since(began) > slowCommit {
				t.Fatalf("read %d members in %v: %v", size, time.Since(began), err)
			}
			if err := wait()[0]; !errors.Is(err, store.ErrUnavailable) || !errors.Is(err, syscall.ENOSPC) {
				t.Fatalf("a write gave %v", err)
			}
		}
		if rescans != 3 {
			t.Errorf("%d commits were tried in 30 s", rescans)
		}

		s.commitFile = (*bolt.Tx).Commit
		time.Sleep(restFactor * rescan)
		must(t, write())
		if lines := strings.Split(log.String(), "\n"); len(lines) != 3 || !strings.Contains(lines[0], s.path) || !strings.Contains(lines[1], "again") {
			t.Errorf("the log is:\n%s", &log)
		}
	})
}

func TestAReadPastASlowCommitSeesNeitherItNorALogThatClosedSince(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, ctx := open(t, t.TempDir()), t.Context()
		must(t, s.CreateLog(ctx, "log", s.Now().Add(time.Second), time.Time{}))
		s.commitFile = func(btx *bolt.Tx) error {
			time.Sleep(3 * time.Second)
			defer time.Sleep(3 * time.Second) // the last sync
			return btx.Commit()
		}
		wait := enqueue(func() error { _, err := s.Append(ctx, "log", store.Append{Lane: "x", Seq: 1}); return err })

		time.Sleep(2 * time.Second)
		if page, err := s.ReadLog(ctx, "log", 0); err != nil || page.Closed || page.Length != 0 {
			t.Errorf("before it is written: %+v, %v", page, err)
		}
		time.Sleep(2 * time.Second)
		hasty, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		if page, err := s.ReadLog(hasty, "log", 0); err == nil {
			t.Errorf("before it is synced: %+v", page)
		}
		if page, err := s.ReadLog(ctx, "log", 0); err != nil || !page.Closed || page.Length != 1 {
			t.Errorf("once it is: %+v, %v", page, err)
		}
		must(t, wait()[0])
		s.commitFile = (*bolt.Tx).Commit
	})
}

// BenchmarkFullDisk reads for 10 s from a file of 660 MB that cannot grow, while writes keep failing.
func BenchmarkFullDisk(b *testing.B) {
	s, ctx := open(b, b.TempDir()), b.Context()
	for n, size := 0, int64(0); size < 660e6; {
		must(b, s.db.Update(func(btx *bolt.Tx) (err error) {
			for end := n + 50_000; n < end && err == nil; n++ {
				err = btx.Bucket(recordsBucket).Put(fmt.Appendf(nil, "filler/%09d", n), make([]byte, 100))
			}
			size = btx.Size()
			return err
		}))
	}
	s.db.MaxSize = 660e6
	for b.Loop() {
		var longestRead, longestWrite time.Duration
		end := time.Now().Add(10 * time.Second)
		repeat := func(longest *time.Duration, want error, call func() error) {
			for ; time.Now().Before(end); time.Sleep(10 * time.Millisecond) {
				began := time.Now()
				if err := call(); !errors.Is(err, want) {
					b.Errorf("got %v, want %v", err, want)
				}
				*longest = max(*longest, time.Since(began))
			}
		}
		var writer sync.WaitGroup
		writer.Go(func() {
			repeat(&longestWrite, store.ErrUnavailable, func() error { _, err := s.Put(ctx, "key", make([]byte, 1<<20), 0, 0); return err })
		})
		repeat(&longestRead, nil, func() error { return s.Ping(ctx) })
		writer.Wait()
		b.ReportMetric(longestRead.Seconds()*1000, "ms/longest-read")
		b.ReportMetric(longestWrite.Seconds()*1000, "ms/longest-write")
	}
}
