package server_test

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/impatience-race/impatience/internal/store"
)

// shifted is a real Redis whose clock appears to be ahead, since a test cannot
// wait for midnight. Raising the shift also moves the stamps already in a log, so
// tests raise it before a race's first move.
type shifted struct {
	store.Store
	shift *atomic.Int64
}

func (s *shifted) ahead(t time.Time) time.Time { return t.Add(time.Duration(s.shift.Load())) }

func (s *shifted) behind(t time.Time) time.Time {
	if t.IsZero() {
		return t
	}
	return t.Add(-time.Duration(s.shift.Load()))
}

func (s *shifted) entry(e store.Entry) store.Entry {
	e.At, e.ClosesAt = s.ahead(e.At), s.ahead(e.ClosesAt)
	return e
}

func (s *shifted) Now() time.Time { return s.ahead(s.Store.Now()) }

func (s *shifted) CreateLog(ctx context.Context, id string, closesAt, expiresAt time.Time) error {
	return s.Store.CreateLog(ctx, id, s.behind(closesAt), s.behind(expiresAt))
}

func (s *shifted) Append(ctx context.Context, id string, a store.Append) (store.Entry, error) {
	e, err := s.Store.Append(ctx, id, a)
	return s.entry(e), err
}

func (s *shifted) ReadLog(ctx context.Context, id string, from int) (store.Page, error) {
	page, err := s.Store.ReadLog(ctx, id, from)
	page.ClosesAt = s.ahead(page.ClosesAt)
	for i, e := range page.Entries {
		page.Entries[i] = s.entry(e)
	}
	return page, err
}

func (s *shifted) FollowLog(id string, fn func(*store.Entry)) func() {
	return s.Store.FollowLog(id, func(e *store.Entry) {
		if e != nil {
			e = new(s.entry(*e))
		}
		fn(e)
	})
}

func (s *shifted) ExpireLog(ctx context.Context, id string, at time.Time) error {
	return s.Store.ExpireLog(ctx, id, s.behind(at))
}

func (s *shifted) ExpireRanking(ctx context.Context, ranking string, at time.Time) error {
	return s.Store.ExpireRanking(ctx, ranking, s.behind(at))
}
