package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/internal/protocol/apidoc/conform"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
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

// post sends JSON as a player, and returns the status and the answer.
func (b booted) post(t *testing.T, path, token, body string) (int, string) {
	t.Helper()
	req, err := http.NewRequestWithContext(t.Context(), http.MethodPost, b.url+"/api/v1/"+path, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	req.Header.Set("Authorization", "Bearer "+token)
	req.Close = true
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		t.Fatal(err)
	}
	defer resp.Body.Close()
	answer, _ := io.ReadAll(resp.Body)
	return resp.StatusCode, string(answer)
}

func (b booted) newToken(t *testing.T, name string) (id, token string) {
	t.Helper()
	_, answer := b.post(t, "players", "", `{"name":"`+name+`"}`)
	token = regexp.MustCompile(`"token":"([^"]+)"`).FindStringSubmatch(answer)[1]
	id, _, _ = strings.Cut(token, ".")
	return id, token
}

// open has a new player use the link in text.
func (b booted) open(t *testing.T, text string) {
	t.Helper()
	link := regexp.MustCompile(regexp.QuoteMeta(b.url) + `/admin#code=(\w+)`).FindStringSubmatch(text)
	if link == nil {
		t.Fatalf("no link in %q", text)
	}
	_, token := b.newToken(t, "Mod")
	if status, answer := b.post(t, "moderators", token, `{"code":"`+link[1]+`"}`); status != http.StatusNoContent {
		t.Fatalf("the link gave %d %s", status, answer)
	}
}

func TestTheOperatorCanAlwaysGetALink(t *testing.T) {
	for name, setUp := range map[string]func(*testing.T){
		"embedded":     func(*testing.T) {},
		"Redis":        func(t *testing.T) { t.Setenv("REDIS_URL", redistest.Start(t).URL()) },
		"with a token": func(t *testing.T) { t.Setenv("IMPATIENCE_ADMIN_TOKEN", "an-operator's-secret") },
	} {
		t.Run(name, func(t *testing.T) {
			isolate(t)
			setUp(t)
			b := boot(t)
			b.open(t, b.greeting)
			b.stop()
			if b = boot(t); strings.Contains(b.greeting, "/admin") {
				t.Errorf("a site with a moderator greets with %q", b.greeting)
			}
			b.open(t, runLine(t, 0, "admin link --url "+b.url, ""))
		})
	}
	isolate(t)
	exits(t, 1, []string{"admin", "link"}, "no server answers", "--data")
}

func TestAStoreGivenAsAFlagWinsOverATokenInTheEnvironment(t *testing.T) {
	isolate(t)
	data := t.TempDir()
	b := boot(t, "--data", data)
	t.Setenv("IMPATIENCE_ADMIN_TOKEN", "another-site's-secret")
	var link strings.Builder
	if got := run(t.Context(), []string{"admin", "link", "--data", data}, streams{out: &link, err: t.Output()}); got != 0 {
		t.Fatalf("admin link exited with %d", got)
	}
	b.open(t, link.String())
}

func TestALinkFromAnEmptyRedisComesWithAWarning(t *testing.T) {
	isolate(t)
	exits(t, 0, []string{"admin", "link", "--redis", redistest.Start(t).URL()}, "The store is empty")
}

func TestSpaceAroundTheAdminTokenIsIgnored(t *testing.T) {
	isolate(t)
	t.Setenv("IMPATIENCE_ADMIN_TOKEN", " a token for the operator\r")
	exits(t, 0, []string{"admin", "summary", "--url", boot(t).url})
}

func TestAnUnusedServerLeavesAStoreThatTakesAnImport(t *testing.T) {
	isolate(t)
	b := boot(t)
	b.newPlayer(t)
	backup, _, _ := strings.Cut(runLine(t, 0, "export", ""), "Exported ")
	if strings.Contains(backup, `"link/`) {
		t.Errorf("a backup has a moderator's link: %s", backup)
	}
	isolate(t)
	boot(t).stop()
	runLine(t, 0, "import", backup)
}

func TestAdminListsAndUndoes(t *testing.T) {
	isolate(t)
	t.Setenv("IMPATIENCE_ADMIN_TOKEN", "an-operator's-secret")
	b := boot(t)
	t.Setenv("IMPATIENCE_URL", b.url)
	id, _ := b.newToken(t, "Rude")
	_, reporter := b.newToken(t, "Ann")
	b.post(t, "reports", reporter, `{"playerId":"`+id+`","reason":"name","text":"Look at it"}`)
	for _, step := range [][3]string{
		{"rename ID Guest", "reports", `"Guest", name locked, was "Rude"`},
		{"dismiss ID", "show ID", `name, from "Ann" (dismissed)`},
		{"reopen ID", "reports", "Look at it"},
		{"free-name ID", "find gue", `"Guest", was "Rude"`},
		{"revert-name ID", "find RUDE --json", `"name":"Rude"`},
		{"off-boards ID", "bans", `"Rude", off the boards`},
		{"on-boards ID", "summary", "Bans:             0"},
		{"add-moderator ID", "moderators", `"Rude", moderator`},
		{"remove-moderator ID", "log --limit 1", `the operator: remove moderator "Rude"`},
	} {
		runLine(t, 0, "admin "+strings.Replace(step[0], "ID", id, 1), "")
		says(t, runLine(t, 0, "admin "+strings.Replace(step[1], "ID", id, 1), ""), step[2])
	}
	exits(t, 1, []string{"admin", "restore-result", id, id}, "no such race")
}

func TestAdminHasEveryAdminRoute(t *testing.T) {
	reached := map[string]bool{}
	for word := range strings.FieldsSeq(adminUsage) {
		for _, operands := range [][]string{{word}, {word, "ID"}, {word, "ID", "ID"}} {
			if call, err := parseAdminCall(operands); err == nil {
				path, _, _ := strings.Cut(call.path, "?")
				reached[strings.Replace(path, "ID", "{id}", 1)] = true
			}
		}
	}
	for _, route := range conform.Routes() {
		if _, path, isAdmin := strings.Cut(route, " /api/v1/admin/"); isAdmin && !reached[path] {
			t.Errorf("no action in the usage reaches %s", route)
		}
	}
}
