package storetest

import (
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/store"
)

var closingCases = map[string]func(*env){
	"log closes at its closing time": func(e *env) {
		closesAt := e.hence(moment)
		e.ok(e.a.CreateLog(e.Context(), e.id, closesAt, e.hence(time.Hour)))
		e.pass(closesAt)
		e.refused("x", 1, "", store.ErrClosed)
		e.equal("page", e.read(0), store.Page{ClosesAt: closesAt, Closed: true})
		e.ok(e.a.CloseLog(e.Context(), e.id))
		e.equal("closing time", e.read(0).ClosesAt, closesAt)
	},

	"append brings the closing time forward and never back": func(e *env) {
		closesAt := e.createLog()
		closeWithin := func(seq int, d time.Duration) store.Entry {
			entry, err := e.a.Append(e.Context(), e.id, store.Append{Lane: "x", Seq: seq, CloseWithin: d})
			e.ok(err)
			e.equal("the log's closing time", e.read(0).ClosesAt, entry.ClosesAt)
			return entry
		}
		e.equal("after a later time", closeWithin(1, 2*time.Hour).ClosesAt, closesAt)
		e.equal("after a negative time", closeWithin(2, -time.Minute).ClosesAt, closesAt)
		third := closeWithin(3, 30*time.Minute)
		e.equal("after an earlier time", third.ClosesAt, third.At.Add(30*time.Minute))
		e.equal("after a repeat", closeWithin(3, time.Millisecond), third)
		_, err := e.a.Append(e.Context(), e.id, store.Append{Lane: "x", Seq: 9, CloseWithin: time.Millisecond})
		e.is(err, store.ErrConflict)
		e.equal("after a refusal", closeWithin(4, 0).ClosesAt, third.ClosesAt)

		e.pass(closeWithin(5, time.Nanosecond).ClosesAt)
		e.refused("y", 1, "", store.ErrClosed)
		page := e.read(0)
		e.equal("closed", page.Closed, true)
		e.equal("the first entry's closing time", page.Entries[0].ClosesAt, closesAt)
	},

	"closed log answers repeats and refuses the rest": func(e *env) {
		e.createLog()
		entry := e.append("x", 1, "one")
		before := e.a.Now()
		e.ok(e.a.CloseLog(e.Context(), e.id))
		e.equal("repeat", e.append("x", 1, "one"), entry)
		e.refused("x", 1, "other", store.ErrConflict)
		e.refused("x", 2, "two", store.ErrClosed)
		e.refused("x", 9, "nine", store.ErrClosed)

		page := e.read(0)
		if !page.Closed || page.ClosesAt.Before(before) || page.ClosesAt.Before(entry.At) {
			e.Fatalf("closing after %v left %+v", before, page)
		}
		e.pass(page.ClosesAt)
		e.ok(e.a.CloseLog(e.Context(), e.id))
		e.createLog()
		e.equal("page", e.read(0), page)
	},

	"closing prompts followers after the last entry": func(e *env) {
		followed := Follow(e, e.b, e.id) // before the log exists
		e.createLog()
		entry := e.append("x", 1, "one")
		e.ok(e.a.CloseLog(e.Context(), e.id))
		e.equal("announced", Next(e, followed), &entry)
		e.equal("cue", Next(e, followed), (*store.Entry)(nil))
	},

	"nothing gets in once a log is read as closed": func(e *env) {
		e.ok(e.a.CreateLog(e.Context(), e.id, e.hence(2*moment), e.hence(time.Hour)))
		var group errgroup.Group
		for lane := range 8 {
			group.Go(func() error {
				for seq := 1; ; seq++ {
					_, err := e.node(lane).Append(e.Context(), e.id, store.Append{Lane: fmt.Sprint(lane), Seq: seq})
					if errors.Is(err, store.ErrClosed) {
						return nil
					} else if err != nil {
						return err
					}
				}
			})
		}
		var first store.Page
		for !first.Closed {
			first = e.read(first.Length)
		}
		e.ok(group.Wait())
		last := e.read(0)
		e.equal("length", last.Length, first.Length)
		for _, entry := range last.Entries {
			if !entry.At.Before(last.ClosesAt) {
				e.Fatalf("%+v got into a log that closed at %v", entry, last.ClosesAt)
			}
		}
	},
}
