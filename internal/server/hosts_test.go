package server_test

import (
	"bytes"
	"fmt"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/internal/app"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/testkit/telemetrytest"
)

// callHost is call for a request that names its own host, as a proxy passes it on.
func (n *node) callHost(host, method, path string, body any, headers ...string) reply {
	req := httptest.NewRequestWithContext(n.t.Context(), method, path, bytes.NewReader(encode(n.t, body)))
	req.Host, req.Header = host, headerOf(headers)
	got := httptest.NewRecorder()
	n.server.ServeHTTP(got, req)
	return reply{got.Code, got.Header(), got.Body.Bytes()}
}

func TestInvitesHaveThePagesOwnAddress(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann := w.a.guest("Ann")
		for _, c := range []struct{ host, header, page, want string }{
			{"cards.test:443", "Origin", "https://cards.test", "https://cards.test/r/"},
			{"cards.test:80", "Origin", "http://cards.test", "http://cards.test/r/"},
			{"tunnel.test", "Origin", "https://tunnel.test", "https://tunnel.test/r/"},
			{"tunnel.test", "Referer", "https://tunnel.test/r/K7M2QX", "https://tunnel.test/r/"},
			{"cards.test:8080", "Referer", "https://elsewhere.test/", "http://cards.test:8080/r/"},
			{"cards.test:444", "Origin", "https://cards.test", "forbidden"},
			{"cards.test:443", "Origin", "http://cards.test", "forbidden"},
		} {
			got := w.a.callHost(c.host, "POST", "/api/v1/rooms", exit, append(ann.auth(), c.header, c.page)...)
			contains(w.t, c.page+" asking "+c.host, string(got.body), `"`+c.want)
		}
	})
}

func TestAForwardedAddressMayHaveAPort(t *testing.T) {
	inFakeTime(t, func(w *world) {
		var statuses []int
		for _, from := range []string{"203.0.113.9:4431", "203.0.113.8:4431", "203.0.113.9", "[2001:db8::1]:4431", "[2001:db8::2]"} {
			statuses = append(statuses, w.a.callHost("cards.test", "POST", "/api/v1/players", nil, "X-Forwarded-For", from).status)
		}
		equal(w.t, "statuses", fmt.Sprint(statuses), "[201 201 429 201 429]")
	}, func(c *app.Config) {
		c.AddressLimit, c.TrustedProxies = 1, []netip.Prefix{netip.MustParsePrefix("192.0.2.0/24")} // httptest's peer
	})
}

func TestTwoSitesOnOneHostKeepTheirPlayers(t *testing.T) {
	inFakeTime(t, func(w *world) {
		one, other, cookie := w.a, w.newNode(testbed.Embedded(w.t)), ""
		browse := func(n *node, method, path string, body any) string {
			got := n.call(method, "/api/v1/"+path, body, "Cookie", cookie)
			if set := got.header.Get("Set-Cookie"); set != "" {
				cookie, _, _ = strings.Cut(set, ";")
			}
			return string(got.body)
		}
		browse(one, "POST", "players", obj{"name": "Ann"})
		for range 5 {
			browse(other, "POST", "players", obj{"name": "Bo"})
		}
		contains(w.t, "the first site", browse(one, "GET", "me", nil), `"name":"Ann"`)
		contains(w.t, "the second", browse(other, "GET", "me", nil), `"name":"Bo"`)
		browse(other, "DELETE", "me", nil)
		contains(w.t, "the second, after a deletion", browse(other, "GET", "me", nil), `"player":null`)
		contains(w.t, "the first, after that", browse(one, "GET", "me", nil), `"name":"Ann"`)
	})
}

func TestAPageWithAClosingSlashIsFound(t *testing.T) {
	inFakeTime(t, func(w *world) {
		code := w.a.makeRoom(w.a.guest("Ann"), exit)
		for _, page := range []string{"/r/" + code, "/watch/" + code, "/daily", "/leaderboards/exit/rating", "/how-to-play", "/recover"} {
			equal(w.t, "where it leads", w.a.callHost("cards.test", "GET", page+"/?game=exit", nil).header.Get("Location"), page+"?game=exit")
			equal(w.t, page, w.a.callHost("cards.test", "GET", page, nil).status, 200)
		}
		for _, path := range []string{"/%2Felsewhere.test/", "/%5Celsewhere.test/"} {
			to := w.a.callHost("cards.test", "GET", path, nil).header.Get("Location")
			equal(w.t, path+" leads to another host", strings.HasPrefix(to, "//") || strings.HasPrefix(to, `/\`), false)
		}
	})
}

func TestABodyIsReadAsPeopleSaveItOrRefusedForItsTrueCause(t *testing.T) {
	const token = "the-admin-token-of-this-test"
	inFakeTime(t, func(w *world) {
		ann, operator := w.a.guest("Ann"), guest{token: token}
		const remove = "admin/races/7d444840-9dc0-11d1-b245-5ffdce74fad2/remove"
		for _, c := range []struct {
			as                       guest
			method, path, body, want string
		}{
			{ann, "PATCH", "me", "\uFEFF" + `{"name":"Anne"}`, `"name":"Anne"`},
			{ann, "POST", "solo", `{"ghost":"x"}`, "must be an object"},
			{ann, "PATCH", "me", `{"timeZone":"America/Argentina/Buenos_Aires"}`, `"player"`},
			{ann, "PATCH", "me", `{"timeZone":"Etc/GMT+5"}`, `"player"`},
			{ann, "PATCH", "me", `{"timeZone":"localtime"}`, "not a time zone"},
			{ann, "PATCH", "me", `{"timeZone":"Europe////Paris"}`, "not a time zone"},
			{ann, "PATCH", "me", `{"timeZone":"posix/Europe/Paris"}`, "not a time zone"},
			{operator, "POST", remove, `{"player_id":"x"}`, "bad_request"},
			{operator, "POST", remove, `{"playerId":""}`, "bad_request"},
			{operator, "POST", remove, `{"playerId":null}`, "bad_request"},
			{operator, "POST", remove, `{}`, "no such race"},
		} {
			contains(w.t, c.body, string(w.a.callHost("cards.test", c.method, "/api/v1/"+c.path, c.body, c.as.auth()...).body), c.want)
		}
	}, func(c *app.Config) { c.AdminToken = token })
}

func TestARaceGoesOnWhenRedisEvictsItsMoves(t *testing.T) {
	log := telemetrytest.New()
	onRedis(t, func(w *world) {
		_, cs := w.race(exit, "Ann")
		ann := cs[0]
		ann.advance(3)
		w.tellRedis("DEL", "imp:{log:"+ann.all("board")[0].RaceID+"}:entries")
		board := ann.await("board")
		equal(w.t, "the moves that are left", board.Seq, 0)
		ann.adopt(board)
		ann.clear()
		equal(w.t, "moves", ann.await("result").Standings[0].Moves, 26)
		equal(w.t, "lines that say so", log.Logged("the store lost moves"), 1)
	}, func(c *app.Config) { c.Log = log.Log })
}
