package storetest

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store"
)

// Samples returns items of every shape, whose names begin with prefix, as a
// store could have dumped them at now.
func Samples(prefix string, now time.Time) []store.Item {
	later, version := now.Add(time.Hour), store.Version(now.UnixMicro())
	member := func(ranking string, expires time.Time, m store.Member) store.Item {
		return store.Item{Name: prefix + ranking, Expires: expires, Member: &m}
	}
	return []store.Item{
		{Name: prefix + "kept", Record: &store.Record{Value: everyByte(), Version: version}},
		{Name: prefix + `}:state *?[\"`, Expires: later, Record: &store.Record{Value: []byte("<é>\n\u2028"), Version: 1}},
		{Name: prefix + "blank", Record: &store.Record{Version: 2}},
		{Name: prefix + "kept", Log: sampleLog(5, now, now, true)},
		{Name: prefix + "open", Expires: later, Log: sampleLog(6, now, later, false)},
		{Name: prefix + "blank", Expires: later, Log: sampleLog(0, now, later, false)},
		member("kept", time.Time{}, store.Member{Ranked: store.Ranked{Member: "low", Score: -1 << 53, Data: everyByte()}}),
		member("kept", time.Time{}, store.Member{Ranked: store.Ranked{Member: "high", Score: 1 << 53, Tie: 1<<63 - 1}, Version: version}),
		member("kept", time.Time{}, store.Member{Ranked: store.Ranked{Member: "gone"}, Version: version, Removed: true}),
		member("week", later, store.Member{Ranked: store.Ranked{Member: "x", Score: 3}, Version: 4}),
		member("deserted", later, store.Member{Ranked: store.Ranked{Member: "x"}, Version: 4, Removed: true}),
	}
}

// sampleLog returns a log in which lanes x and y take turns, the last at end.
func sampleLog(length int, end, closesAt time.Time, closed bool) *store.Page {
	page := &store.Page{Length: length, ClosesAt: closesAt, Closed: closed}
	for i := range length {
		entry := store.Entry{
			Lane: []string{"x", "y"}[i%2], Seq: i/2 + 1, Data: fmt.Append(nil, "move ", i), Offset: i,
			At: end.Add(time.Duration(i+1-length) * time.Millisecond), ClosesAt: closesAt,
			Sum: 1<<64 - 1 - uint64(i), PrevSum: page.Sum,
		}
		page.Entries, page.Sum = append(page.Entries, entry), entry.Sum
	}
	return page
}

// Dump returns the items in parts of s.
func Dump(t testing.TB, s store.Dumper, parts []store.Part) []store.Item {
	t.Helper()
	var items []store.Item
	err := s.Dump(t.Context(), parts, func(_ int, item store.Item) error {
		items = append(items, item)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return items
}

// SameItems fails the test unless got and want are alike in every field,
// whatever their order and repeats.
func SameItems(t testing.TB, got, want []store.Item) {
	t.Helper()
	g, w := printItems(got), printItems(want)
	for i := range min(len(g), len(w)) {
		if g[i] != w[i] {
			t.Fatalf("item %d:\n got %.2000q\nwant %.2000q", i, g[i], w[i])
		}
	}
	if len(g) != len(w) {
		t.Fatalf("got %d items, want %d", len(g), len(w))
	}
}

func printItems(items []store.Item) []string {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = fmt.Sprintf("%s %v %+v %+v %+v", item.Name, item.Expires, item.Record, item.Log, item.Member)
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}
