package storetest

import (
	"errors"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store"
)

var portableCases = map[string]func(*env){
	"a dump finds what was written and has not expired": func(e *env) {
		ctx, later := e.Context(), e.hence(time.Hour)
		version, err := e.a.Put(ctx, e.id, everyByte(), 0, 0)
		e.ok(err)
		_, err = e.a.Put(ctx, e.id+"brief", nil, 0, moment)
		e.ok(err)
		e.ok(e.a.CreateLog(ctx, e.id, later, later))
		_, err = e.a.Append(ctx, e.id, store.Append{Lane: "x", Seq: 1, Data: everyByte()})
		e.ok(err)
		e.ok(e.a.CloseLog(ctx, e.id))
		page, err := e.a.ReadLog(ctx, e.id, 0)
		e.ok(err)
		ranked := store.Ranked{Member: "x", Score: -2, Tie: 3, Data: everyByte()}
		e.ok(errors.Join(
			e.a.SetRank(ctx, e.id, ranked, 4), e.a.RemoveRank(ctx, e.id, "y", 5), e.a.ExpireRanking(ctx, e.id, later),
			e.a.SetRank(ctx, e.id+"brief", ranked, 0), e.a.ExpireRanking(ctx, e.id+"brief", e.hence(moment)),
			e.a.CreateLog(ctx, e.id+"brief", later, e.hence(moment)),
		))
		Eventually(e, "the brief items to expire", func() bool { return len(printItems(e.dump())) <= 4 })
		SameItems(e, e.dump(), []store.Item{
			{Name: e.id, Record: &store.Record{Value: everyByte(), Version: version}},
			{Name: e.id, Expires: later, Log: &page},
			{Name: e.id, Expires: later, Member: &store.Member{Ranked: ranked, Version: 4}},
			{Name: e.id, Expires: later, Member: &store.Member{Ranked: store.Ranked{Member: "y"}, Version: 5, Removed: true}},
		})
	},

	"a dump gives back what was loaded however often": func(e *env) {
		items := Samples(e.id, e.a.Now())
		e.load(items...)
		SameItems(e, e.dump(), items)
		e.load(slices.Concat(items, items)...)
		SameItems(e, e.dump(), items)
	},

	"long logs and large rankings load and dump whole": func(e *env) {
		items := []store.Item{{Name: e.id, Log: sampleLog(1001, e.a.Now(), e.hence(time.Hour), false)}}
		for i := range 600 {
			items = append(items, store.Item{Name: e.id, Member: &store.Member{Ranked: store.Ranked{Member: strconv.Itoa(i)}}})
		}
		e.load(items...)
		SameItems(e, e.dump(), items)
	},

	"a loaded item replaces an earlier one": func(e *env) {
		now, later := e.a.Now(), e.hence(time.Hour)
		second := []store.Item{
			{Name: e.id, Record: &store.Record{Version: 2}},
			{Name: e.id, Log: sampleLog(1, now, later, false)},
		}
		e.load(
			store.Item{Name: e.id, Expires: later, Record: &store.Record{Value: []byte("first"), Version: 1}},
			store.Item{Name: e.id, Expires: later, Log: sampleLog(4, now, now, true)},
			second[0], second[1],
		)
		SameItems(e, e.dump(), second)
		_, err := e.b.Append(e.Context(), e.id, store.Append{Lane: "y", Seq: 1})
		e.ok(err)
	},

	"what expired before it was loaded is gone": func(e *env) {
		items := Samples(e.id, e.a.Now())
		for i := range items {
			items[i].Expires = e.hence(-time.Hour)
		}
		e.load(items...)
		SameItems(e, e.dump(), nil)
	},

	"writes carry on from items of a clock that was ahead": func(e *env) {
		ctx, ahead := e.Context(), e.hence(24*time.Hour)
		loaded := store.Version(ahead.UnixMicro() + 5000)
		open := sampleLog(6, ahead, ahead.Add(time.Hour), false)
		e.load(append(Samples(e.id, ahead), store.Item{Name: e.id, Record: &store.Record{Version: loaded}})...)

		version, err := e.b.Put(ctx, e.id, nil, loaded, 0)
		e.ok(err)
		e.equal("the next version is higher", version > loaded, true)
		e.ok(e.b.SetRank(ctx, e.id+"kept", store.Ranked{Member: "gone"}, 1))
		e.ok(e.b.SetRank(ctx, e.id+"kept", store.Ranked{Member: "high", Score: 7}, version))
		members, _, err := e.b.Range(ctx, e.id+"kept", 1, 10)
		e.ok(err)
		e.equal("members", members, []store.Placed{{Ranked: store.Ranked{Member: "high", Score: 7}, Rank: 1}})

		repeat, err := e.b.Append(ctx, e.id+"open", store.Append{Lane: "y", Seq: 1, Data: open.Entries[1].Data})
		e.ok(err)
		e.equal("a repeat", repeat, open.Entries[1])
		next, err := e.b.Append(ctx, e.id+"open", store.Append{Lane: "x", Seq: 4})
		e.ok(err)
		e.equal("the next entry", []any{next.Offset, next.PrevSum, next.At.Before(ahead)}, []any{6, open.Sum, false})
		_, err = e.b.Append(ctx, e.id+"kept", store.Append{Lane: "z", Seq: 1})
		e.is(err, store.ErrClosed)
	},

	"a dump takes parts in order and prefixes literally": func(e *env) {
		for _, name := range []string{"a", `*[\`, "bc", "bd"} {
			e.load(store.Item{Name: e.id + name, Record: &store.Record{Version: 1}})
		}
		var names []string
		for _, item := range Dump(e, e.b.(store.Portable), []store.Part{
			{Kind: store.RecordKind, Prefix: e.id + "b", Except: []string{e.id + "bc"}},
			{Kind: store.LogKind, Prefix: e.id},
			{Kind: store.RecordKind, Prefix: e.id, Only: func(name string) bool { return name == e.id+"a" }},
			{Kind: store.RecordKind, Prefix: e.id + `*[\`},
		}) {
			names = append(names, item.Name[len(e.id):])
		}
		e.equal("names", slices.Compact(names), []string{"bd", "a", `*[\`})
	},

	"writers do not wait for a dump and its reader can stop it": func(e *env) {
		e.load(Samples(e.id, e.a.Now())...)
		enough, calls := errors.New("enough"), 0
		err := e.a.(store.Portable).Dump(e.Context(), e.parts(), func(int, store.Item) error {
			calls++
			_, err := e.a.Put(e.Context(), "large "+e.id, make([]byte, 1<<20), 0, 0) // a file has to grow for it
			e.ok(err)
			return enough
		})
		e.is(err, enough)
		e.equal("calls", calls, 1)
	},
}

func (e *env) load(items ...store.Item) {
	e.Helper()
	e.ok(e.a.(store.Portable).Load(e.Context(), items))
}

// parts selects all that is the case's own.
func (e *env) parts() []store.Part {
	parts := store.Everything()
	for i := range parts {
		parts[i].Prefix = e.id
	}
	return parts
}

func (e *env) dump() []store.Item {
	e.Helper()
	return Dump(e, e.b.(store.Portable), e.parts())
}

// Emptiness checks Empty on a new store that nothing else is using, and leaves it empty.
func Emptiness(t *testing.T, s store.Portable) {
	e, ctx := &env{T: t, a: s, b: s, id: "lone"}, t.Context()
	expect := func(what string, want bool) {
		t.Helper()
		empty, err := s.Empty(ctx, store.Everything())
		e.ok(err)
		e.equal("Empty with "+what, empty, want)
	}
	expect("nothing written", true)
	version, err := s.Put(ctx, e.id, nil, 0, 0)
	e.ok(err)
	expect("a record", false)
	empty, err := s.Empty(ctx, []store.Part{{Kind: store.RecordKind, Except: []string{e.id}}})
	e.ok(err)
	e.equal("Empty but for that record", empty, true)
	e.ok(s.Delete(ctx, e.id, version))
	e.createLog()
	expect("a log", false)
	e.ok(s.ExpireLog(ctx, e.id, e.hence(-time.Hour)))
	e.ok(s.SetRank(ctx, e.id, store.Ranked{Member: "x"}, 0))
	expect("a ranking", false)
	e.ok(s.ExpireRanking(ctx, e.id, e.hence(-time.Hour)))
	expect("everything deleted or expired", true)
}
