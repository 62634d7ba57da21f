package server_test

import (
	"net/netip"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/impatience-race/impatience/internal/app"
)

func TestABadFrameGetsAnErrorAndTheSocketStaysOpen(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		_, cs := w.race(exit, "Ann")
		ann := cs[0]
		for frame, cause := range map[string]string{
			``:                               "not JSON",
			`{"type":`:                       "not JSON",
			`[1]`:                            "object",
			`null`:                           `"type"`,
			`{"type":"dance"}`:               `"dance"`,
			`{"type":"ready"}`:               `"ready" must be true or false`,
			`{"type":"move","seq":"1"}`:      `"seq" must be a whole number`,
			`{"type":"settings","seats":""}`: `"seats" must be a whole number`,
			"{\"type\":\"\xff\"}":            "UTF-8",
		} {
			contains(t, frame, ann.refused(frame, "bad_message").Message, cause)
		}
		contains(t, "a long frame", ann.refused(obj{"type": "say", "text": strings.Repeat("x", 50_000)}, "too_large").Message, "4 KiB")
		check(t, ann.conn.Write(t.Context(), websocket.MessageBinary, []byte(`{"type":"ping"}`)))
		equal(t, "a binary frame", ann.await("error").Code, "bad_message")

		ann.send(`{"type":"ping","t":12.5,"unknown":true}`)
		contains(t, "pong", ann.await("pong").raw, `"t":12.5`)
		ann.clear()
	})
}

func TestMovesOverTheRateAreKeptAndAFloodIsCutOff(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		_, cs := w.race(exit, "Ann")
		ann := cs[0]
		for range 100 {
			ann.do("restart")
		}
		contains(t, "the refusal", ann.refused(ann.next("restart"), "rate_limited").Message, "30 a second")
		time.Sleep(time.Second)
		behind := ann.next("restart")
		behind["seq"] = ann.seq + 2
		ann.refused(behind, "rate_limited")
		ann.do("restart")
		equal(t, "boards, each of which would be a rollback", len(ann.all("board")), 1)

		for range 2000 {
			if ann.conn.Write(t.Context(), websocket.MessageText, []byte(`{"type":"ping"}`)) != nil {
				break
			}
		}
		equal(t, "close code", ann.awaitClose(), 4003)
	})
}

func TestAClientThatNeverReadsIsDroppedAndHoldsNobodyUp(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		code, cs := w.gather(exit, "Ann")
		ann, mute := cs[0], w.a.guest("Mute")
		w.a.upgrade("/api/v1/rooms/"+code+"/ws", mute.auth()...)
		ann.awaitRoom(func(r room) bool { return r.member(mute.id).Online })
		startRace(ann)
		began := time.Now()
		ann.clear()
		equal(t, "time spent waiting", time.Since(began), 0)
		ann.awaitRoom(func(r room) bool { return !r.member(mute.id).Online })
		equal(t, "dropped within 30 s", time.Since(began) <= 30*time.Second, true)
	})
}

func TestOtherSitesAreRefused(t *testing.T) {
	public := func(c *app.Config) { c.PublicURL = &url.URL{Scheme: "https", Host: "play.test"} }
	inFakeTime(t, func(w *world) {
		t := w.t
		made := w.a.call("POST", "/api/v1/players", nil)
		setCookie := made.header.Get("Set-Cookie")
		contains(t, "the cookie", setCookie, "HttpOnly; SameSite=Lax")
		cookie, _, _ := strings.Cut(setCookie, ";")
		created := answer[message](w.a, "POST", "/api/v1/rooms", exit, "Cookie", cookie)
		equal(t, "the invite", created.InviteURL, "https://play.test/r/"+created.Room.Code)

		for origin, allowed := range map[string]bool{
			site:                    true,
			"https://play.test":     true,
			"http://other.test":     false,
			"http://cards.test:444": false,
			"null":                  false,
		} {
			headers := []string{"Cookie", cookie, "Origin", origin, "X-Forwarded-Host", "other.test"}
			equal(t, "a request from "+origin, w.a.call("POST", "/api/v1/rooms", exit, headers...).status == 201, allowed)
			for _, path := range []string{"/api/v1/rooms/" + created.Room.Code + "/ws", "/api/v1/live"} {
				_, status := w.a.upgrade(path, headers...)
				equal(t, "a socket from "+origin, status == 101, allowed)
			}
		}
		crossSite := w.a.call("POST", "/api/v1/rooms", exit, "Cookie", cookie, "Sec-Fetch-Site", "cross-site")
		equal(t, "a cross-site form", crossSite.code(), "forbidden")
	}, public)
}

func TestOneAddressIsLimited(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		for range 200 {
			w.a.guest("Pupil")
		}
		r := w.a.call("POST", "/api/v1/players", nil, "X-Forwarded-For", "192.0.2.1")
		equal(t, "status", r.status, 429)
		contains(t, "the refusal", string(r.body), "200")
		time.Sleep(time.Second)
		w.a.guest("Latecomer")
	})
}

func TestOpenSocketsFromOneAddressAreLimited(t *testing.T) {
	inFakeTime(t, func(w *world) {
		var last *client
		for range 5 {
			last = w.a.connect(guest{}, "/api/v1/live")
			time.Sleep(10 * time.Second)
		}
		_, status := w.a.upgrade("/api/v1/live")
		equal(w.t, "the sixth", status, 429)
		last.hangUp()
		time.Sleep(10 * time.Second)
		w.a.connect(guest{}, "/api/v1/live")
	}, func(c *app.Config) { c.AddressLimit = 1 })
}

func TestATrustedProxyIsBelieved(t *testing.T) {
	onRedis(t, func(w *world) {
		t := w.t
		create := func(forwardedFor string) reply {
			return w.a.call("POST", "/api/v1/players", nil, "X-Forwarded-For", forwardedFor, "X-Forwarded-Proto", "https")
		}
		contains(t, "the cookie", create("192.0.2.1").header.Get("Set-Cookie"), "Secure")
		equal(t, "another client", create("192.0.2.2").status, 201)
		equal(t, "the first, claiming to forward for another", create("192.0.2.3, 192.0.2.1").status, 429)
		equal(t, "an IPv6 client", create("2001:db8::1").status, 201)
		equal(t, "the same /64", create("2001:db8::2").status, 429)
	}, func(c *app.Config) {
		c.AddressLimit, c.TrustedProxies = 1, []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
	})
}
