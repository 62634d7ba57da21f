package storetest

import (
	"context"
	"errors"
	"time"

	"github.com/impatience-race/impatience/internal/store"
)

var storeCases = map[string]func(*env){
	"clock never runs backwards and counts milliseconds": func(e *env) {
		start := e.a.Now()
		for last := start; last.Sub(start) < moment; time.Sleep(100 * time.Microsecond) {
			now := e.a.Now()
			if now.Before(last) || !now.Equal(now.Truncate(time.Millisecond)) {
				e.Fatalf("Now gave %v after %v", now, last)
			}
			last = now
		}
	},

	"clock does not lead the stamps": func(e *env) {
		e.createLog()
		for seq := 1; seq <= 50; seq++ {
			now := e.node(seq + 1).Now()
			entry, err := e.node(seq/2).Append(e.Context(), e.id, store.Append{Lane: "x", Seq: seq})
			e.ok(err)
			if entry.At.Before(now) {
				e.Fatalf("stamped %v after Now gave %v", entry.At, now)
			}
			e.pass(entry.At)
		}
	},

	"an ended context stops every call": func(e *env) {
		ctx, cancel := context.WithCancel(e.Context())
		cancel()
		for name, err := range e.callAll(ctx) {
			if !errors.Is(err, context.Canceled) {
				e.Errorf("%s gave %v", name, err)
			}
		}
		e.missing(e.id)
	},

	"a closed store is away": func(e *env) {
		e.ok(e.a.Ping(e.Context()))
		notices := Subscribe(e, e.a, e.id)
		e.ok(e.a.Close())
		for name, err := range e.callAll(e.Context()) {
			if !errors.Is(err, store.ErrUnavailable) {
				e.Errorf("%s gave %v", name, err)
			}
		}
		e.a.Subscribe(e.id, func([]byte) { e.Error("a closed store called a subscriber") })()
		_ = e.b.Publish(e.Context(), e.id, []byte("late")) // fails if b is a
		time.Sleep(moment)
		e.equal("notices after Close", len(notices), 0)
		e.ok(e.a.Close())
	},

	"names may be any printable ASCII and kinds do not share them": func(e *env) {
		names := []string{"}" + e.id, "{}" + e.id, e.id + "}:head", e.id + " *?[\\\"'", e.id + "a", e.id}
		for _, name := range names {
			_, err := e.a.Put(e.Context(), name, []byte(name), 0, 0)
			e.ok(err)
			e.ok(e.a.CreateLog(e.Context(), name, e.hence(time.Hour), e.hence(time.Hour)))
			_, err = e.a.Append(e.Context(), name, store.Append{Lane: name, Seq: 1})
			e.ok(err)
			e.ok(e.a.SetRank(e.Context(), name, store.Ranked{Member: name}, 0))
		}
		for _, name := range names {
			record, err := store.Get(e.Context(), e.b, name)
			e.ok(err)
			page, err := e.b.ReadLog(e.Context(), name, 0)
			e.ok(err)
			members, size, err := e.b.Range(e.Context(), name, 0, 10)
			e.ok(err)
			e.equal("sizes", []int{page.Length, size}, []int{1, 1})
			e.equal("contents", []string{string(record.Value), page.Entries[0].Lane, members[0].Member}, []string{name, name, name})
		}
	},
}

// hence returns the time d from now, on the store's clock.
func (e *env) hence(d time.Duration) time.Time { return e.a.Now().Add(d) }

// callAll calls every method of a that takes a context, and returns their errors by name.
func (e *env) callAll(ctx context.Context) map[string]error {
	s, id, later := e.a, e.id, e.hence(time.Hour)
	errs := map[string]error{
		"Ping":          s.Ping(ctx),
		"Delete":        s.Delete(ctx, id, 1),
		"CreateLog":     s.CreateLog(ctx, id, later, later),
		"CloseLog":      s.CloseLog(ctx, id),
		"ExpireLog":     s.ExpireLog(ctx, id, later),
		"SetRank":       s.SetRank(ctx, id, store.Ranked{Member: "x"}, 0),
		"RemoveRank":    s.RemoveRank(ctx, id, "x", 0),
		"ExpireRanking": s.ExpireRanking(ctx, id, later),
		"Publish":       s.Publish(ctx, id, []byte("x")),
	}
	_, errs["GetMany"] = s.GetMany(ctx, []string{id})
	_, errs["Put"] = s.Put(ctx, id, nil, 0, 0)
	_, errs["Append"] = s.Append(ctx, id, store.Append{Lane: "x", Seq: 1})
	_, errs["ReadLog"] = s.ReadLog(ctx, id, 0)
	_, _, errs["Range"] = s.Range(ctx, id, 0, 1)
	_, errs["RangeUpTo"] = s.RangeUpTo(ctx, id, 0, 1)
	_, errs["Ranks"] = s.Ranks(ctx, id, []string{"x"})
	return errs
}
