package certs

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/testbed"
)

func TestStorageActsLikeAFolder(t *testing.T) {
	testbed.Each(t, func(t *testing.T, st store.Store) {
		ctx, s := t.Context(), NewStorage(st)
		if _, err := s.Load(ctx, "a"); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("an empty store gave %v", err)
		}
		for _, name := range []string{"a/b/c", "a/b/d", "a/e", "ab"} {
			must(t, s.Store(ctx, name, []byte(name)))
		}
		for recursive, want := range map[bool][]string{false: {"a/b", "a/e"}, true: {"a/b", "a/b/c", "a/b/d", "a/e"}} {
			if got, err := s.List(ctx, "a", recursive); err != nil || !slices.Equal(got, want) {
				t.Errorf("listed %v, %v; want %v", got, err, want)
			}
		}
		for name, isFile := range map[string]bool{"a/b": false, "a/e": true} {
			if info, err := s.Stat(ctx, name); err != nil || info.IsTerminal != isFile {
				t.Errorf("%s is %+v, %v", name, info, err)
			}
		}
		must(t, s.Delete(ctx, "a"))
		must(t, s.Delete(ctx, "a"))
		if kept, err := s.Load(ctx, "ab"); s.Exists(ctx, "a") || s.Exists(ctx, "a/b/c") || string(kept) != "ab" {
			t.Errorf("deleting a left its files, or left ab as %q, %v", kept, err)
		}
	})
}

func TestALockLastsAsLongAsItsHolder(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		st := testbed.Embedded(t)
		a, b := newLocker(st), newLocker(st)
		lockWithin := func(l *locker, d time.Duration) error {
			ctx, cancel := context.WithTimeout(t.Context(), d)
			defer cancel()
			return l.Lock(ctx, "order")
		}
		held := func(l *locker) {
			t.Helper()
			if err := lockWithin(l, 3*leaseTime+lockPoll/2); !errors.Is(err, context.DeadlineExceeded) {
				t.Fatalf("a lock that is held gave %v", err)
			}
		}
		must(t, lockWithin(a, time.Second))
		held(b)

		a.stopRenewal["order"]() // as when its node dies
		must(t, lockWithin(b, leaseTime+time.Second))
		must(t, a.Unlock(t.Context(), "order"))
		held(a)

		must(t, b.Unlock(t.Context(), "order"))
		must(t, lockWithin(a, lockPoll/2))
		must(t, a.Unlock(t.Context(), "order"))
	})
}
