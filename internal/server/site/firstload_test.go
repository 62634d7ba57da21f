package site

import (
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var linkPattern = regexp.MustCompile(` (?:href|src)="(/[^"]+\.(?:js|css|svg))"`)

// firstLoad is the files that a browser with an empty cache downloads to draw the page at target, as gzipped bytes by
// URL. Browsers offer Brotli only over HTTPS and to localhost.
func firstLoad(t *testing.T, target string) map[string]int {
	t.Helper()
	page := fetch(Page{}, "GET", target, "Accept-Encoding", "gzip")
	sizes := map[string]int{target: page.Body.Len()}
	urls := slices.DeleteFunc(slices.Collect(maps.Keys(built(t).files)), func(url string) bool {
		return !strings.Contains(url, "fraunces-basic")
	})
	for _, link := range linkPattern.FindAllSubmatch(unpack(t, page), -1) {
		urls = append(urls, string(link[1]))
	}
	for _, url := range urls {
		w := fetch(Assets(Site{}), "GET", url, "Accept-Encoding", "gzip")
		if w.Code != http.StatusOK {
			t.Errorf("%s needs %s, which answers %d", target, url, w.Code)
		}
		sizes[url] = w.Body.Len()
	}
	return sizes
}

func TestFirstLoadFitsTheBudget(t *testing.T) {
	const mostBytes, mostFiles = 100_000, 20
	for _, segment := range slices.Sorted(maps.Keys(pageParts)) {
		target, part := "/"+segment, pageParts[segment]
		sizes := firstLoad(t, target)
		for _, source := range append([]string{part.module}, part.sheets...) {
			if sizes[built(t).bundle.entries[source]] == 0 {
				t.Errorf("%s does not preload %s", target, source)
			}
		}
		total := 0
		for _, size := range sizes {
			total += size
		}
		t.Logf("%s: %d bytes in %d files", target, total, len(sizes))
		if total > mostBytes || len(sizes) > mostFiles {
			t.Errorf("%s is over %d bytes or %d files", target, mostBytes, mostFiles)
		}
	}
}
