package server_test

import (
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/app"
	"github.com/impatience-race/impatience/internal/server"
)

func underCards(c *app.Config) {
	c.PublicURL = &url.URL{Scheme: "https", Host: "club.test", Path: "/cards"}
	c.Brand.Name = "Friday; Club"
}

func TestASiteUnderAPathAnswersWithOrWithoutIt(t *testing.T) {
	inFakeTime(t, func(w *world) {
		ann := w.a.guest("Ann")
		cup := answer[struct{ Cup struct{ ID string } }](w.a, "POST", "/api/v1/cups", obj{
			"title": "Club night", "pace": "live", "startsAt": w.now().Add(time.Hour).UnixMilli(), "rounds": []obj{{"game": "exit"}},
		}, ann.auth()...).Cup.ID
		for _, prefix := range []string{"/cards", ""} {
			call := func(method, path string, body any) reply {
				return w.a.callHost("club.test", method, prefix+path, body, ann.auth()...)
			}
			contains(w.t, "the invite", string(call("POST", "/api/v1/rooms", exit).body), `"https://club.test/cards/r/`)
			contains(w.t, "the cookie", call("POST", "/api/v1/players", nil).header.Get("Set-Cookie"), "Path=/cards/;")
			for path, want := range map[string]string{
				"/daily":                                `"og:url" content="https://club.test/cards/daily"`,
				"/":                                     `"og:image" content="https://club.test/cards/icon-512.png"`,
				"/manifest.webmanifest":                 `"start_url":"/cards/"`,
				"/api/v1/openapi.json":                  `"url": "/cards"`,
				"/api/v1/me/friends":                    `"https://club.test/cards/friends/add/`,
				"/api/v1/cups/" + cup + "/calendar.ics": "URL:https://club.test/cards/cups/" + cup + "\r\nLOCATION:Friday\\; Club",
				"/healthz":                              `"ok"`,
			} {
				contains(w.t, prefix+path, string(call("GET", path, nil).body), want)
			}
			for path, want := range map[string]string{
				"/daily/?game=exit": "/cards/daily?game=exit",
				"//daily":           "/cards/daily",
				"/assets":           "/cards/assets/",
				"/series/" + cup:    "/cards/cups/" + cup,
			} {
				equal(w.t, "the redirect from "+prefix+path, call("GET", path, nil).header.Get("Location"), want)
			}
		}
		get := func(path string) reply { return w.a.callHost("club.test", "GET", path, nil) }
		equal(w.t, "the redirect from the bare path", get("/cards?game=exit").header.Get("Location"), "/cards/?game=exit")
		equal(w.t, "a longer name", get("/cardsharp").status, 404)
		equal(w.t, "metrics through the proxy", get("/cards/metrics").status, 404)
		equal(w.t, "metrics at the node", get("/metrics").status, 200)
	}, underCards)
}

// A node could not tell such a route, from a proxy that strips the root, from the root itself.
func TestNoRouteBeginsLikeARoot(t *testing.T) {
	files, err := os.ReadDir(".")
	check(t, err)
	route := regexp.MustCompile(`(?:"(?:GET|POST|PUT|PATCH|DELETE) |\n\t+")(/[\w-]+)["/]`)
	found := 0
	for _, file := range files {
		if file.IsDir() || strings.HasSuffix(file.Name(), "_test.go") {
			continue
		}
		source, err := os.ReadFile(file.Name())
		check(t, err)
		for _, match := range route.FindAllSubmatch(source, -1) {
			found++
			if server.CheckRoot(string(match[1])) == nil {
				t.Errorf("%s serves %s, which is not in ownSegments", file.Name(), match[1])
			}
		}
	}
	equal(t, "routes were found", found > 0, true)
}
