package server_test

import (
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store/testbed"
)

// signInAgain returns the same player on another device.
func (n *node) signInAgain(g guest, userAgent string) guest {
	n.t.Helper()
	code := answer[obj](n, "POST", "/api/v1/me/recovery-code", nil, g.auth()...)
	return guest{g.id, answer[struct{ Token string }](n, "POST", "/api/v1/sessions", code, "User-Agent", userAgent).Token}
}

// signsOut has one device sign out another, whose sockets on a node must close, and returns how long they took.
func (w *world) signsOut(n *node) time.Duration {
	w.t.Helper()
	lost := w.a.guest("Ann")
	kept := w.a.signInAgain(lost, "")
	sockets := []*client{n.openTab(lost, "inbox", ""), n.join(lost, w.a.makeRoom(lost, obj{"game": "exit"}), "")}
	other := n.openTab(kept, "inbox", "")
	w.pass(time.Second)

	w.a.as(kept, "DELETE", "me/devices/"+w.a.personal(kept, "me/devices").Devices[1].ID, nil, 204)
	began := time.Now()
	for _, c := range sockets {
		equal(w.t, "the error", c.await("error").Code, "unauthorized")
		equal(w.t, "the close code", c.awaitClose(), 4505)
	}
	n.as(lost, "GET", "me", nil, 401)
	other.send(obj{"type": "ping"})
	other.await("pong")
	return time.Since(began)
}

func TestASignedOutDevicesSocketsClose(t *testing.T) {
	onBothStores(t, func(w *world) { w.within(time.Second, "closing", w.signsOut(w.b)) })
}

func TestASignOutNeedsNoNotice(t *testing.T) {
	inFakeTime(t, func(w *world) {
		st := &testbed.Faulty{Store: w.open()}
		st.Deaf.Store(true)
		w.within(6*time.Second, "closing", w.signsOut(w.newNode(st)))
	})
}

func TestAPlayerSignsOutOnlyTheirOwnDevices(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann, bo := w.a.guest("Ann"), w.a.guest("Bo")
		hasCode := func() any { return answer[obj](w.a, "GET", "/api/v1/me", nil, ann.auth()...)["hasRecoveryCode"] }
		equal[any](w.t, "a recovery code at first", hasCode(), false)
		w.a.as(ann, "POST", "me/recovery-code", nil, 201)
		device := "me/devices/" + w.a.personal(ann, "me/data").Devices[0].ID
		w.a.as(bo, "DELETE", device, nil, 204)
		equal[any](w.t, "a recovery code later", hasCode(), true)

		r := w.a.call("DELETE", "/api/v1/"+device, nil, "Cookie", "impatience_token="+ann.token)
		contains(w.t, "the cookie", r.header.Get("Set-Cookie"), "Max-Age=0")
		w.a.as(ann, "GET", "me", nil, 401)
	})
}

func TestDevicesAreNamedInFixedWords(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann := w.a.guest("Ann")
		for userAgent, want := range map[string]string{
			"Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0":                        "Firefox on Linux",
			"Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 Chrome/140 Safari/537.36 Edg/140": "Edge on Windows",
			"Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/140.0 Mobile Safari/537.36":       "Chrome on Android",
			"Mozilla/5.0 (iPhone; CPU iPhone OS 16_0 like Mac OS X) Version/16.0 Mobile/15E148 Safari/604":  "Safari on iPhone",
			"<b>a program</b>": "",
		} {
			latest := w.a.personal(w.a.signInAgain(ann, userAgent), "me/devices").Devices[0]
			equal(w.t, userAgent, []any{latest.Name, latest.Current}, []any{want, true})
		}
	})
}
