package storetest

import (
	"errors"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/store"
)

var logCases = map[string]func(*env){
	"missing log is not found": func(e *env) { e.noLog() },

	"new log is empty and creating it again changes nothing": func(e *env) {
		closesAt := e.createLog()
		e.equal("page", e.read(0), store.Page{ClosesAt: closesAt})
		entry := e.append("x", 1, "one")
		e.ok(e.b.CreateLog(e.Context(), e.id, e.hence(-time.Hour), e.hence(-time.Hour)))
		e.equal("page", e.read(0), store.Page{Entries: []store.Entry{entry}, Length: 1, Sum: entry.Sum, ClosesAt: closesAt})
	},

	"log is read from any offset": func(e *env) {
		closesAt := e.createLog()
		entries := []store.Entry{e.append("x", 1, string(everyByte())), e.append("y", 1, ""), e.append("x", 2, "three")}
		e.chained(entries)
		e.equal("first entry", entries[0], store.Entry{
			Lane: "x", Seq: 1, Data: everyByte(), At: entries[0].At, ClosesAt: closesAt, Sum: entries[0].Sum,
		})
		for from := range 6 {
			e.equal("page", e.read(from), store.Page{
				Entries: entries[min(from, 3):], Length: 3, Sum: entries[2].Sum, ClosesAt: closesAt,
			})
		}
	},

	"long log is read in pages": func(e *env) {
		e.createLog()
		const length = store.MaxPage + 2
		var lanes errgroup.Group
		for lane := range length {
			lanes.Go(func() error {
				_, err := e.a.Append(e.Context(), e.id, store.Append{Lane: fmt.Sprint(lane), Seq: 1})
				return err
			})
		}
		e.ok(lanes.Wait())
		whole, err := store.ReadWholeLog(e.Context(), e.b, e.id)
		e.ok(err)
		e.equal("entries", len(whole.Entries), length)
		e.chained(whole.Entries)
		for _, from := range []int{1, store.MaxPage} {
			want := whole
			want.Entries = whole.Entries[from:min(from+store.MaxPage, length)]
			e.equal("page", e.read(from), want)
		}
	},

	"lane takes only its next seq": func(e *env) {
		e.createLog()
		e.append("y", 1, "other lane")
		for _, seq := range []int{-1, 0, 2} {
			e.refused("x", seq, "", store.ErrConflict)
		}
		e.append("x", 1, "one")
		e.refused("x", 0, "one", store.ErrConflict)
		e.refused("x", 3, "three", store.ErrConflict)
		e.append("x", 2, "two")
		e.equal("length", e.read(0).Length, 3)
	},

	"repeat gets the first answer and is not announced": func(e *env) {
		e.createLog()
		followed := Follow(e, e.b, e.id)
		var entries []store.Entry
		for i := range 9 {
			entries = append(entries, e.append(fmt.Sprint("lane", i%3), i/3+1, fmt.Sprint("data", i)))
		}
		e.pass(entries[8].At)
		for _, entry := range entries {
			e.equal("repeat", e.append(entry.Lane, entry.Seq, string(entry.Data)), entry)
			e.refused(entry.Lane, entry.Seq, "data", store.ErrConflict)
		}
		for _, entry := range append(entries, e.append("last", 1, "")) {
			e.equal("announced", Next(e, followed), &entry)
		}
	},

	"sum depends on everything before": func(e *env) {
		sums := map[uint64]bool{}
		for _, first := range [][2]string{{"x", "a"}, {"x", "b"}, {"y", "a"}, {"xa", ""}} {
			e.id += "+"
			e.createLog()
			e.append(first[0], 1, first[1])
			sums[e.append("z", 1, "same").Sum] = true
		}
		e.equal("distinct sums", len(sums), 4)
	},

	"lanes append side by side in one order for all": func(e *env) {
		const lanes, each = 16, 20
		e.createLog()
		followers := []<-chan *store.Entry{Follow(e, e.a, e.id), Follow(e, e.b, e.id)}
		answers := make([]store.Entry, lanes*each)
		var group errgroup.Group
		for lane := range lanes {
			group.Go(func() error {
				for seq := 1; seq <= each; seq++ {
					entry, err := e.node(lane).Append(e.Context(), e.id, store.Append{Lane: fmt.Sprint(lane), Seq: seq})
					if err != nil {
						return err
					}
					answers[entry.Offset] = entry
				}
				return nil
			})
		}
		e.ok(group.Wait())
		e.chained(answers)
		e.equal("entries", e.read(0).Entries, answers)
		for _, followed := range followers {
			for _, entry := range answers {
				e.equal("announced", Next(e, followed), &entry)
			}
		}
	},

	"follower who comes midway gets every later entry": func(e *env) {
		e.createLog()
		Follow(e, e.a, e.id)
		e.append("x", 1, "before")
		late := Follow(e, e.b, e.id)
		second := e.append("x", 2, "after")
		e.equal("announced", Next(e, late), &second)
	},

	"one of rival appends wins": func(e *env) {
		e.createLog()
		errs := make([]error, 16)
		var rivals sync.WaitGroup
		for i := range errs {
			rivals.Go(func() {
				_, errs[i] = e.node(i).Append(e.Context(), e.id, store.Append{Lane: "x", Seq: 1, Data: fmt.Append(nil, i)})
			})
		}
		rivals.Wait()
		page, err := store.ReadWholeLog(e.Context(), e.b, e.id)
		e.ok(err)
		e.equal("length", page.Length, 1)
		for i, err := range errs {
			if string(page.Entries[0].Data) == fmt.Sprint(i) {
				e.ok(err)
			} else {
				e.is(err, store.ErrConflict)
			}
		}
	},

	"log expires whole and its name starts afresh": func(e *env) {
		e.ok(e.a.CreateLog(e.Context(), e.id, e.hence(time.Hour), e.hence(moment)))
		e.awaitLogExpiry()
		e.createLog()
		e.append("x", 1, "old")
		e.ok(e.a.CloseLog(e.Context(), e.id))
		e.ok(e.a.ExpireLog(e.Context(), e.id, e.hence(moment)))
		e.awaitLogExpiry()
		e.createLog()
		entry := e.append("x", 1, "new")
		e.chained([]store.Entry{entry})
		e.equal("entries", e.read(0).Entries, []store.Entry{entry})
		e.ok(e.a.ExpireLog(e.Context(), e.id, e.hence(-time.Hour)))
		e.noLog()
	},

	"log's expiry can be put off or lifted": func(e *env) {
		for _, at := range []time.Time{{}, e.hence(time.Hour)} {
			var first time.Time
			Eventually(e, "a change to beat the expiry", func() bool {
				e.id, first = e.id+"+", e.hence(3*moment)
				e.ok(e.a.CreateLog(e.Context(), e.id, e.hence(time.Hour), first))
				_, err := e.a.Append(e.Context(), e.id, store.Append{Lane: "x", Seq: 1})
				return err == nil && e.a.ExpireLog(e.Context(), e.id, at) == nil
			})
			e.pass(first.Add(moment))
			e.equal("entries", len(e.read(0).Entries), 1)
		}
	},
}

// createLog makes a log that stays open, and returns its closing time.
func (e *env) createLog() time.Time {
	e.Helper()
	closesAt := e.hence(time.Hour)
	e.ok(e.a.CreateLog(e.Context(), e.id, closesAt, closesAt.Add(time.Hour)))
	return closesAt
}

func (e *env) append(lane string, seq int, data string) store.Entry {
	e.Helper()
	entry, err := e.a.Append(e.Context(), e.id, store.Append{Lane: lane, Seq: seq, Data: []byte(data)})
	e.ok(err)
	return entry
}

func (e *env) refused(lane string, seq int, data string, want error) {
	e.Helper()
	_, err := e.a.Append(e.Context(), e.id, store.Append{Lane: lane, Seq: seq, Data: []byte(data)})
	e.is(err, want)
}

func (e *env) read(from int) store.Page {
	e.Helper()
	page, err := e.b.ReadLog(e.Context(), e.id, from)
	e.ok(err)
	return page
}

// chained checks that entries are a whole log.
func (e *env) chained(entries []store.Entry) {
	e.Helper()
	var previous store.Entry
	seqs := map[string]int{}
	for offset, entry := range entries {
		seqs[entry.Lane]++
		if entry.Offset != offset || entry.Seq != seqs[entry.Lane] || entry.At.Before(previous.At) ||
			entry.PrevSum != previous.Sum || entry.Sum == previous.Sum {
			e.Fatalf("entry %d is %+v, after %+v", offset, entry, previous)
		}
		previous = entry
	}
}

func (e *env) noLog() {
	e.Helper()
	e.refused("x", 1, "", store.ErrNotFound)
	e.refused("x", 9, "", store.ErrNotFound)
	e.is(e.a.CloseLog(e.Context(), e.id), store.ErrNotFound)
	e.is(e.a.ExpireLog(e.Context(), e.id, time.Time{}), store.ErrNotFound)
	_, err := e.b.ReadLog(e.Context(), e.id, 0)
	e.is(err, store.ErrNotFound)
}

func (e *env) awaitLogExpiry() {
	e.Helper()
	Eventually(e, "a log to expire", func() bool {
		_, err := e.b.ReadLog(e.Context(), e.id, 0)
		return errors.Is(err, store.ErrNotFound)
	})
	e.noLog()
}
