package main

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/internal/server/site"
)

func fileWith(t *testing.T, text string) string {
	t.Helper()
	name := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

func TestCommandsReachASiteUnderAPath(t *testing.T) {
	isolate(t)
	t.Setenv("IMPATIENCE_ADMIN_TOKEN", "0123456789abcdef")
	b := boot(t, "--public-url", "https://club.test/games/cards/", "--countdown", "0s")
	says(t, b.greeting, "Friends: https://club.test/games/cards\n", "https://club.test/games/cards/admin#")
	node, _ := url.Parse(b.url)
	paths := http.NewServeMux()
	paths.Handle("/games/cards/", httputil.NewSingleHostReverseProxy(node))
	proxy := httptest.NewServer(paths)
	defer proxy.Close()

	exits(t, 0, []string{"health", "--addr", node.Host})
	exits(t, 0, []string{"admin", "link", "--addr", node.Host})
	exits(t, 0, []string{"admin", "link", "--url", proxy.URL + "/games/cards/"})
	exits(t, 0, strings.Fields("load --racers 2 --interval 50ms --warmup 50ms --duration 100ms "+proxy.URL+"/games/cards/"))
}

func TestASiteHasItsOwnNameAndAboutPage(t *testing.T) {
	isolate(t)
	t.Setenv("IMPATIENCE_ABOUT", fileWith(t, "Be *kind*."))
	b := boot(t, "--site-name", " Friday Club\r\n")
	says(t, b.call(t, "GET", "/about"), `data-name="Friday Club" data-about`)
	says(t, b.call(t, "GET", "/about.html"), "Be <em>kind</em>.")
}

func TestBadSiteFlagsSayWhatToDo(t *testing.T) {
	isolate(t)
	for _, tc := range []struct{ flag, value, want string }{
		{"--public-url", "https://club.test/cups", "uses /cups itself"},
		{"--public-url", "https://club.test/a/r", "uses /r itself"},
		{"--public-url", "https://club.test/my cards", "may have only"},
		{"--public-url", "https://club.test/a/../b", "may have only"},
		{"--public-url", "https://club.test//cards", "single slashes"},
		{"--site-name", strings.Repeat("x", 41), "up to 40"},
		{"--logo", "https://club.test/logo.png", "want a file"},
		{"--logo", fileWith(t, "%PDF"), "not a PNG, JPEG, WebP or SVG"},
		{"--logo", fileWith(t, strings.Repeat("x", site.MaxLogoBytes+1)), "limit of 1024 KiB"},
		{"--about", t.TempDir(), "want a file"},
		{"--about", fileWith(t, strings.Repeat("x", site.MaxAboutBytes+1)), "limit of 64 KiB"},
	} {
		exits(t, 2, []string{tc.flag, tc.value}, tc.flag, tc.want)
	}
}
