package site

import (
	"maps"
	"net/http"
	"path"
	"regexp"
	"slices"
	"testing"
)

// Browsers offer Brotli over HTTPS and to localhost only.
const (
	overHTTPS = "gzip, deflate, br"
	overHTTP  = "gzip, deflate"
)

var linkPattern = regexp.MustCompile(`<(?:link|script) [^>]*(?:href|src)="([^"]+)"`)

// firstLoad is what a browser with an empty cache downloads to draw the page at target and then to import the given
// modules, in bytes by URL.
func firstLoad(t *testing.T, target, offer string, modules ...string) map[string]int {
	t.Helper()
	page := fetch(Page{}, "GET", target, "Accept-Encoding", offer)
	sizes := map[string]int{target: page.Body.Len()}
	var urls []string
	for _, link := range linkPattern.FindAllSubmatch(unpack(t, page), -1) {
		urls = append(urls, string(link[1]))
	}
	urls = append(urls, built(t).bundle.needs(modules...)...)
	for url := range built(t).files {
		if path.Ext(url) == ".woff2" {
			urls = append(urls, url)
		}
	}
	for _, url := range urls {
		w := fetch(settled(t), "GET", url, "Accept-Encoding", offer)
		if w.Code != http.StatusOK {
			t.Errorf("%s needs %s, which answers %d", target, url, w.Code)
		}
		if path.Ext(url) != ".png" { // Fetched only on adding the site to a home screen.
			sizes[url] = w.Body.Len()
		}
	}
	return sizes
}

func checkBudget(t *testing.T, what string, sizes map[string]int, budget int) {
	t.Helper()
	total := 0
	for _, size := range sizes {
		total += size
	}
	t.Logf("%s: %d bytes in %d files", what, total, len(sizes))
	if total > budget {
		t.Errorf("%s is over the budget of %d", what, budget)
	}
}

func TestFirstLoadFitsTheBudget(t *testing.T) {
	for _, segment := range slices.Sorted(maps.Keys(pageModules)) {
		target := "/" + segment
		for _, offer := range []string{overHTTPS, overHTTP} {
			sizes := firstLoad(t, target, offer)
			if sizes[built(t).bundle.entries[pageModules[segment]]] == 0 {
				t.Errorf("%s does not preload %s", target, pageModules[segment])
			}
			checkBudget(t, target+" with "+offer, sizes, 105_000)
		}
	}
}
