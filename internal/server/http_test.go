package server_test

import (
	"strings"
	"testing"

	"github.com/impatience-race/impatience/internal/store"
)

type playerReply struct {
	Player        *struct{ ID, Name string }
	SuggestedName string
}

func TestNames(t *testing.T) {
	onBothStores(t, func(w *world) {
		t := w.t
		for typed, want := range map[string]string{
			"Zoë": "Zoë", "さくら": "さくら", "Ana ❤️": "Ana ❤️", " Bo ": "Bo", "<b>x</b>": "<b>x</b>", "=1+1": "=1+1",
		} {
			g := w.a.guest(typed)
			equal(t, "name", answer[playerReply](w.b, "GET", "/api/v1/players/"+g.id, nil).Player.Name, want)
		}
		for _, typed := range []string{"", "   ", "\u200b\u200b", "\u2800", "a\u202eb", strings.Repeat("x", 200)} {
			equal(t, "the name "+typed, w.a.call("POST", "/api/v1/players", obj{"name": typed}).code(), "bad_request")
		}
		_, anns := w.gather(exit, "Ann", "Ann")
		equal(t, "two Anns", len(anns[1].awaitPhase("lobby").Members), 2)
	})
}

func TestIdentity(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		ann, bo := w.a.guest("Ann"), w.a.guest("Bo")
		equal(t, "me", answer[playerReply](w.b, "GET", "/api/v1/me", nil, ann.auth()...).Player.ID, ann.id)
		equal(t, "renamed", answer[playerReply](w.b, "PATCH", "/api/v1/me", obj{"name": "Annie"}, ann.auth()...).Player.Name, "Annie")

		stranger := answer[playerReply](w.a, "GET", "/api/v1/me", nil, "Cookie", "impatience_token=stale")
		equal(t, "a stranger has a suggestion and no player", stranger.Player == nil && stranger.SuggestedName != "", true)
		code := w.a.makeRoom(ann, exit)
		for _, token := range []string{"nonsense", ann.id, strings.Replace(bo.token, bo.id, ann.id, 1)} {
			forged := guest{token: token}.auth()
			equal(t, "a request with "+token, w.a.call("POST", "/api/v1/rooms", exit, forged...).status, 401)
			_, status := w.a.upgrade("/api/v1/rooms/"+code+"/ws", forged...)
			equal(t, "a socket with "+token, status, 401)
		}

		stored, err := store.Get(t.Context(), w.open(), "player/"+ann.id)
		check(t, err)
		equal(t, "the secret is stored", strings.Contains(string(stored.Value), strings.TrimPrefix(ann.token, ann.id)), false)
	})
}

func TestFailuresAreCodedJSON(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann := w.a.guest("Ann")
		code := w.a.makeRoom(ann, exit)
		for _, c := range []struct {
			method, path string
			body         any
			status       int
			code         string
		}{
			{"GET", "/api/v1/nothing", nil, 404, "not_found"},
			{"DELETE", "/api/v1/rooms", nil, 405, "bad_method"},
			{"GET", "/api/v1/players/nobody", nil, 404, "not_found"},
			{"GET", "/api/v1/races/none", nil, 404, "not_found"},
			{"POST", "/api/v1/rooms", "{", 400, "bad_request"},
			{"POST", "/api/v1/rooms", obj{}, 400, "bad_request"},
			{"POST", "/api/v1/quick-match", obj{"game": "snap"}, 400, "bad_request"},
			{"GET", "/api/v1/rooms/" + code + "/ws", nil, 426, "not_upgraded"},
		} {
			r := w.a.call(c.method, c.path, c.body, ann.auth()...)
			equal(w.t, c.method+" "+c.path, []any{r.status, r.code()}, []any{c.status, c.code})
		}
		equal(w.t, "no token", w.a.call("POST", "/api/v1/rooms", exit).code(), "unauthorized")
	})
}

func TestALargeBodyIsRefused(t *testing.T) {
	onRedis(t, func(w *world) {
		r := w.a.call("POST", "/api/v1/players", obj{"name": strings.Repeat("x", 17<<10)})
		equal(w.t, "status", r.status, 413)
		contains(w.t, "the refusal", string(r.body), "16 KiB")
	})
}

func TestGames(t *testing.T) {
	inFakeTime(t, func(w *world) {
		type game struct {
			ID, Name, Rules string
			Main            bool
		}
		equal(w.t, "games", answer[struct{ Games []game }](w.a, "GET", "/api/v1/games", nil).Games,
			[]game{
				{"fourteen", "Fourteen Out", "fourteen/1", true},
				{"exit", "Exit", "exit/1", true},
				{"nestor", "Nestor", "nestor/1", false},
				{"pyramid", "Pyramid", "pyramid/1", false},
				{"baroness", "Baroness", "baroness/1", false},
				{"elevens", "Elevens", "elevens/1", false},
			})
	})
}

func TestAnInviteUnfurlsWithUsersTextAsText(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		untitled, _ := w.gather(exit, "<b>x</b>")
		titled, _ := w.gather(obj{"game": "exit", "title": `"><i>=1+1`}, "Ann")
		contains(t, "the host's name", string(w.b.call("GET", "/r/"+untitled, nil).body), `content="Race &lt;b&gt;x&lt;/b&gt; at Exit`)
		contains(t, "the title", string(w.b.call("GET", "/watch/"+titled, nil).body), `content="&#34;&gt;&lt;i&gt;=1&#43;1`)
		equal(t, "the QR code", w.b.call("GET", "/api/v1/rooms/"+titled+"/qr.svg", nil).header.Get("Content-Type"), "image/svg+xml")
		for path, status := range map[string]int{"/": 200, "/r/ZZZZZZ": 404, "/nowhere": 404, "/manifest.webmanifest": 200} {
			equal(t, path, w.a.call("GET", path, nil).status, status)
		}
	})
}

func TestADrainingNodeIsUnready(t *testing.T) {
	inFakeTime(t, func(w *world) {
		t := w.t
		code, cs := w.gather(exit, "Ann")
		equal(t, "before", w.a.call("GET", "/readyz", nil).status, 200)
		w.a.server.Drain()
		equal(t, "after", w.a.call("GET", "/readyz", nil).status, 503)
		equal(t, "an open socket", cs[0].awaitClose(), 4000)
		equal(t, "a new socket", w.a.connect(guest{}, "/api/v1/rooms/"+code+"/ws").awaitClose(), 4000)
	})
}

func TestMetrics(t *testing.T) {
	inFakeTime(t, func(w *world) {
		_, cs := w.race(exit, "Ann")
		cs[0].refused(cs[0].next("undo"), "illegal_move")
		cs[0].awaitBoard()
		cs[0].clear()
		cs[0].await("result")
		scraped := string(w.a.call("GET", "/metrics", nil).body)
		for _, line := range []string{
			"sockets 1", "races_followed 1", "races_ended_total 1", "move_seconds_count 26", "moves_refused_total 1", "store_errors_total 0",
		} {
			contains(w.t, "the metrics", scraped, "\nimpatience_"+line+"\n")
		}
	})
}
