package server_test

import (
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/app"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/store/testbed"
)

func TestARemovedRacerIsResignedWithOrWithoutTheNotice(t *testing.T) {
	const token = "the-admin-token-of-this-test"
	ban := func(w *world, bo *client) {
		w.a.call("POST", "/api/v1/admin/players/"+bo.id+"/ban", obj{"banned": true}, guest{token: token}.auth()...)
	}
	erase := func(w *world, bo *client) { w.a.call("DELETE", "/api/v1/me", nil, bo.auth()...) }
	for name, c := range map[string]struct {
		remove        func(*world, *client)
		deaf, offline bool
		within        time.Duration
	}{
		"banned":                {remove: ban, within: time.Second},
		"deleted":               {remove: erase, within: time.Second},
		"banned while offline":  {remove: ban, offline: true, within: time.Second},
		"banned with no notice": {remove: ban, deaf: true, within: 7 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			inFakeTime(t, func(w *world) {
				st := &testbed.Faulty{Store: w.open()}
				w.a.stop()
				w.b.stop()
				w.a, w.b = w.newNode(st), w.newNode(st)
				code, cs := w.race(exit, "Ann", "Bo")
				ann, bo := cs[0], cs[1]
				ann.do("resign")
				if c.offline {
					bo.hangUp()
				}
				st.Deaf.Store(c.deaf)
				c.remove(w, bo)
				time.Sleep(c.within)
				equal(w.t, "the phase", w.a.getRoom(code).Phase, "results")
				if !c.offline {
					equal(w.t, "Bo's close code", bo.awaitClose(), 4504)
				}
			}, func(c *app.Config) { c.AdminToken = token })
		})
	}
}

// directoryReads is a store that counts the readings of the public rooms.
type directoryReads struct {
	store.Store
	count atomic.Int64
}

func (d *directoryReads) Range(ctx context.Context, ranking string, from, limit int) ([]store.Placed, int, error) {
	if ranking == keys.PublicRooms {
		d.count.Add(1)
	}
	return d.Store.Range(ctx, ranking, from, limit)
}

func TestTopicsSpeltDifferentlyShareOneReading(t *testing.T) {
	inFakeTime(t, func(w *world) {
		st := &directoryReads{Store: w.open()}
		n := w.newNode(st)
		for i := range 25 {
			c := n.connect(guest{}, "/api/v1/live")
			for j := range 8 {
				c.send(obj{"type": "subscribe", "topic": fmt.Sprintf("rooms?limit=1&x=%d-%d", i, j)})
			}
			time.Sleep(70 * time.Millisecond)
		}
		time.Sleep(time.Second)
		st.count.Store(0)
		time.Sleep(10 * time.Second)
		if reads := st.count.Load(); reads > 10 {
			w.t.Errorf("200 topics read the directory %d times in 10 s", reads)
		}
	})
}

func TestAFilterFindsARoomBehindHundredsOfOthers(t *testing.T) {
	inFakeTime(t, func(w *world) {
		host := w.a.guest("Host")
		for range 510 {
			w.a.makeRoom(host, publicExit)
		}
		time.Sleep(time.Millisecond)
		pyramid := w.a.makeRoom(host, obj{"game": "pyramid", "public": true})
		equal(w.t, "the list", w.b.listRooms("?game=pyramid"), []string{pyramid})
		equal(w.t, "quick match", w.b.quickMatch(w.b.guest("Ann"), "pyramid"), pyramid)
	}, unlimited)
}

func TestADailyThatIsNeverOpenedEndsAtItsLimit(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann := w.a.guest("Ann")
		answer[message](w.a, "POST", "/api/v1/daily/exit", nil, ann.auth()...)
		w.passIdly(31 * time.Minute)
		time.Sleep(2 * time.Second)
		contains(w.t, "the daily", string(w.b.call("GET", "/api/v1/daily/exit", nil, ann.auth()...).body), `"state":"timed_out"`)
	})
}

func TestLeavingASoloRoomKeepsTheGame(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann := w.a.guest("Ann")
		c := w.a.alone(ann, "solo", exit)
		c.send(obj{"type": "leave"})
		equal(w.t, "the close code", c.awaitClose(), 4503)
		equal(w.t, "unfinished games", len(w.a.unfinished(ann)), 1)
	})
}
