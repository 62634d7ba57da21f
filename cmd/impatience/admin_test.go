package main

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestAdminActsOnARunningServer(t *testing.T) {
	isolate(t)
	t.Setenv("IMPATIENCE_ADMIN_TOKEN", "an-operator's-secret")
	b := boot(t)
	t.Setenv("IMPATIENCE_ADDR", strings.TrimPrefix(b.url, "http://"))
	id := b.newPlayer(t)

	exits(t, 0, []string{"admin", "rename", b.url + "/players/" + id + "?game=exit", "Plain", "Jane"})
	says(t, b.call(t, "GET", "/api/v1/players/"+id), `"Plain Jane"`)
	exits(t, 0, []string{"admin", "ban", id, "--url", b.url + "/"})
	exits(t, 0, []string{"admin", "unban", id})

	exits(t, 1, []string{"admin", "remove-race", id}, "no such race")
	exits(t, 1, []string{"admin", "ban", id, "--admin-token", "a-guess"}, "not this server's admin token")
	exits(t, 2, []string{"admin", "ban", "Calm Otter"}, "not an id or a link")
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("WWW-Authenticate", `Basic realm="club"`)
		w.WriteHeader(http.StatusUnauthorized)
	}))
	defer proxy.Close()
	exits(t, 1, []string{"admin", "ban", id, "--url", proxy.URL}, "asks for a password")
	exits(t, 2, []string{"admin", "ban", id, "--url", strings.Replace(proxy.URL, "//", "//me:secret@", 1)}, "cannot hold a login")
	exits(t, 2, []string{"admin", "ban"}, "remove-result RACE")
	exits(t, 2, []string{"admin", "bna", id}, `not "bna `)
	t.Setenv("IMPATIENCE_ADMIN_TOKEN", "")
	exits(t, 2, []string{"admin", "ban", id}, "IMPATIENCE_ADMIN_TOKEN")
}

func TestRemoveResultNeverMeansEveryone(t *testing.T) {
	for _, operands := range [][]string{
		{"remove-result", "race", "cheat"},
		{"remove-result", "https://cards.example/races/race?player=cheat&t=9"},
		{"remove-result", "https://cards.example/races/race?player=another", "https://cards.example/players/cheat"},
	} {
		if call, err := parseAdminCall(operands); err != nil || call.path != "races/race/remove" || call.body["playerId"] != "cheat" {
			t.Errorf("%v: got %+v, %v", operands, call, err)
		}
	}
	for _, operands := range [][]string{{"remove-result", "race"}, {"remove-result", "race", ""}, {"remove-result", "race?player="}} {
		if call, err := parseAdminCall(operands); err == nil {
			t.Errorf("%v: got %+v", operands, call)
		}
	}
}
