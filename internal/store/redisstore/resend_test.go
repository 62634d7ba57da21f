package redisstore

import (
	"errors"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/storetest"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

// lossy is two nodes on one Redis, the first of which can be made to lose a reply.
type lossy struct {
	t             *testing.T
	proxy         *redistest.Proxy
	victim, rival *Store
}

func newLossy(t *testing.T) lossy {
	t.Helper()
	server := redistest.Start(t)
	// The reply that is lost has to be a write's, not a request for its script.
	for _, sc := range []script{recordPutScript, recordDeleteScript, logAppendScript} {
		server.Do("script", "load", sc.source)
	}
	proxy := server.Proxy()
	return lossy{t, proxy, open(t, proxy.URL()), open(t, server.URL())}
}

// lose runs write, which must name "target", and runs meanwhile between its landing and its resending.
func (l lossy) lose(write, meanwhile func() error) {
	l.t.Helper()
	outcome := make(chan error, 1)
	l.proxy.DropReply("target", func() { outcome <- meanwhile() })
	must(l.t, write())
	must(l.t, storetest.Next(l.t, outcome))
}

func TestResentPutReportsItsOwnSuccess(t *testing.T) {
	t.Parallel()
	for _, then := range []string{"nothing", "overwritten", "deleted"} {
		l, ctx := newLossy(t), t.Context()
		var answered, landed, last store.Version
		l.lose(func() (err error) {
			answered, err = l.victim.Put(ctx, "target", []byte("mine"), 0, 0)
			return err
		}, func() error {
			record, err := store.Get(ctx, l.rival, "target")
			landed, last = record.Version, record.Version
			switch {
			case err == nil && then == "overwritten":
				last, err = l.rival.Put(ctx, "target", []byte("theirs"), landed, 0)
			case err == nil && then == "deleted":
				last, err = 0, l.rival.Delete(ctx, "target", landed)
			}
			return err
		})
		records, err := l.rival.GetMany(ctx, []string{"target"})
		must(t, err)
		if answered != landed || records[0].Version != last {
			t.Errorf("%s: answered %d for %d, and left %d for %d", then, answered, landed, records[0].Version, last)
		}
	}
}

func TestResentDeleteSparesASuccessor(t *testing.T) {
	t.Parallel()
	l, ctx := newLossy(t), t.Context()
	version, err := l.rival.Put(ctx, "target", nil, 0, 0)
	must(t, err)
	l.lose(
		func() error { return l.victim.Delete(ctx, "target", version) },
		func() error { _, err := l.rival.Put(ctx, "target", nil, 0, 0); return err },
	)
	_, err = store.Get(ctx, l.rival, "target")
	must(t, err)
}

func TestResentAppendLandsOnceEvenIfTheLogHasClosed(t *testing.T) {
	t.Parallel()
	l, ctx := newLossy(t), t.Context()
	must(t, l.rival.CreateLog(ctx, "target", l.rival.Now().Add(time.Hour), time.Time{}))
	var entry store.Entry
	l.lose(func() (err error) {
		entry, err = l.victim.Append(ctx, "target", store.Append{Lane: "x", Seq: 1, Data: []byte("move")})
		return err
	}, func() error {
		_, err := l.rival.Append(ctx, "target", store.Append{Lane: "x", Seq: 2})
		return errors.Join(err, l.rival.CloseLog(ctx, "target"))
	})
	page, err := l.rival.ReadLog(ctx, "target", 0)
	if err != nil || page.Length != 2 || page.Entries[0].Sum != entry.Sum {
		t.Errorf("answered %+v, and the log is %+v, %v", entry, page, err)
	}
}
