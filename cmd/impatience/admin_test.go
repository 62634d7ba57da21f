package main

import (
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

	exits(t, 1, []string{"admin", "remove-result", id}, "no such race")
	exits(t, 1, []string{"admin", "ban", id, "--admin-token", "a-guess"}, "not this server's admin token")
	exits(t, 2, []string{"admin", "ban"}, "remove-result RACE")
	t.Setenv("IMPATIENCE_ADMIN_TOKEN", "")
	exits(t, 2, []string{"admin", "ban", id}, "IMPATIENCE_ADMIN_TOKEN")
}
