package storetest

import (
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/impatience-race/impatience/internal/store"
)

var recordCases = map[string]func(*env){
	"record holds any bytes": func(e *env) {
		e.missing(e.id)
		var version store.Version
		for _, value := range []string{string(everyByte()), "", "[]", "12345678901234567890"} {
			version = e.put(e.id, value, version, 0)
			e.holds(e.id, value, version)
		}
	},

	"record shares no memory with its callers": func(e *env) {
		value := []byte("mine")
		version, err := e.a.Put(e.Context(), e.id, value, 0, 0)
		e.ok(err)
		clear(value)
		record, err := store.Get(e.Context(), e.b, e.id)
		e.ok(err)
		clear(record.Value)
		e.holds(e.id, "mine", version)
	},

	"put needs the current version": func(e *env) {
		_, err := e.a.Put(e.Context(), e.id, nil, 1, 0)
		e.is(err, store.ErrConflict)
		first := e.put(e.id, "one", 0, 0)
		second := e.put(e.id, "two", first, 0)
		for _, stale := range []store.Version{0, first, second + 1} {
			// The same value from a new call is not a resent write.
			_, err := e.a.Put(e.Context(), e.id, []byte("two"), stale, 0)
			e.is(err, store.ErrConflict)
		}
		e.holds(e.id, "two", second)
	},

	"delete needs the current version unless there is no record": func(e *env) {
		e.ok(e.a.Delete(e.Context(), e.id, 7))
		version := e.put(e.id, "one", 0, 0)
		e.is(e.a.Delete(e.Context(), e.id, 0), store.ErrConflict)
		e.is(e.a.Delete(e.Context(), e.id, version-1), store.ErrConflict)
		e.holds(e.id, "one", version)
		e.ok(e.a.Delete(e.Context(), e.id, version))
		e.ok(e.a.Delete(e.Context(), e.id, version))
		e.missing(e.id)
		_, err := e.a.Put(e.Context(), e.id, nil, version, 0)
		e.is(err, store.ErrConflict)
	},

	"version grows across deletion and expiry": func(e *env) {
		var last store.Version
		for i := range 10 {
			version := e.put(e.id, "x", 0, time.Duration(i%2)*time.Microsecond)
			if version <= last {
				e.Fatalf("version %d follows %d", version, last)
			}
			last = version
			if i%2 == 0 {
				e.ok(e.a.Delete(e.Context(), e.id, version))
			}
			e.awaitExpiry(e.id)
		}
	},

	"expired record is missing to every call": func(e *env) {
		version := e.put(e.id, "x", 0, moment)
		e.awaitExpiry(e.id)
		records, err := e.b.GetMany(e.Context(), []string{e.id})
		e.ok(err)
		e.equal("records", records, []store.Record{{}})
		_, err = e.a.Put(e.Context(), e.id, nil, version, 0)
		e.is(err, store.ErrConflict)
		e.ok(e.a.Delete(e.Context(), e.id, version+1))
	},

	"each put sets the expiry anew": func(e *env) {
		for _, ttl := range []time.Duration{0, time.Hour} {
			key := fmt.Sprint(e.id, ttl)
			var version store.Version
			Eventually(e, "a put to beat the expiry", func() bool {
				e.awaitExpiry(key)
				var err error
				version, err = e.a.Put(e.Context(), key, []byte("kept"), e.put(key, "brief", 0, 3*moment), ttl)
				return err == nil
			})
			e.put(key+"later", "brief", 0, 4*moment)
			e.awaitExpiry(key + "later")
			e.holds(key, "kept", version)
			e.put(key, "brief", version, moment)
			e.awaitExpiry(key)
		}
	},

	"get many answers for each key in order": func(e *env) {
		records, err := e.b.GetMany(e.Context(), nil)
		e.ok(err)
		e.equal("records", len(records), 0)

		stored := map[string]store.Record{}
		for i := range 10 {
			key := fmt.Sprint(e.id, 2*i)
			stored[key] = store.Record{Value: []byte(key), Version: e.put(key, key, 0, 0)}
		}
		keys := make([]string, 1500)
		for i := range keys {
			keys[i] = fmt.Sprint(e.id, i*7%20)
		}
		records, err = e.b.GetMany(e.Context(), keys)
		e.ok(err)
		e.equal("records", len(records), len(keys))
		for i, key := range keys {
			e.equal(key, records[i], stored[key])
		}
	},

	"racing writers lose no update": func(e *env) {
		const writers, each = 8, 10
		var group errgroup.Group
		for i := range writers * each {
			group.Go(func() error {
				counters := store.Table[int]{Records: e.node(i), Format: store.Format{Version: 1}}
				_, _, err := counters.Update(e.Context(), e.id, func(n *int, _ bool) error { *n++; return nil })
				return err
			})
			if i%writers == writers-1 {
				e.ok(group.Wait())
			}
		}
		total, _, err := store.Table[int]{Records: e.b, Format: store.Format{Version: 1}}.Get(e.Context(), e.id)
		e.ok(err)
		e.equal("total", total, writers*each)
	},
}

func (e *env) put(key, value string, expect store.Version, ttl time.Duration) store.Version {
	e.Helper()
	version, err := e.a.Put(e.Context(), key, []byte(value), expect, ttl)
	e.ok(err)
	if version <= expect {
		e.Fatalf("version %d follows %d", version, expect)
	}
	return version
}

func (e *env) holds(key, value string, version store.Version) {
	e.Helper()
	record, err := store.Get(e.Context(), e.b, key)
	e.ok(err)
	e.equal("record", record, store.Record{Value: []byte(value), Version: version})
}

func (e *env) missing(key string) {
	e.Helper()
	_, err := store.Get(e.Context(), e.b, key)
	e.is(err, store.ErrNotFound)
}

func (e *env) awaitExpiry(key string) {
	e.Helper()
	Eventually(e, "a record to expire", func() bool {
		_, err := store.Get(e.Context(), e.b, key)
		return errors.Is(err, store.ErrNotFound)
	})
}
