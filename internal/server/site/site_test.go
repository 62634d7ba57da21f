package site

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/andybalholm/brotli"
)

func fetch(handler http.Handler, method, target string, headers ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, target, nil)
	for pair := range slices.Chunk(headers, 2) {
		r.Header.Set(pair[0], pair[1])
	}
	w := httptest.NewRecorder()
	handler.ServeHTTP(w, r)
	return w
}

func TestEveryImportAndStylesheetExists(t *testing.T) {
	c := embedded()
	dynamic := regexp.MustCompile(`import\("(\.[^"]+)"\)`)
	for name, f := range c.files {
		wanted := c.trace(name).Styles
		for _, match := range append(importPattern.FindAllSubmatch(f.plain, -1), dynamic.FindAllSubmatch(f.plain, -1)...) {
			wanted = append(wanted, path.Join(path.Dir(name), string(match[1])))
		}
		for _, other := range wanted {
			if _, found := c.files[other]; !found {
				t.Errorf("%s needs %s, which does not exist", name, other)
			}
		}
	}
}

func TestTraceFollowsStaticImportsOnly(t *testing.T) {
	c, err := load(fstest.MapFS{
		shellName: {},
		mainModule: {Data: []byte(`/** @import { T } from "./types.js" */
import "./effect.js";
import {
  a,
  b,
} from "./deep/a.js";
const later = () => import("./later.js");
`)},
		"js/deep/a.js": {Data: []byte("export { c } from \"../main.js\";\nawait loadStyles(\"one\", \"two\");\n")},
		"js/effect.js": {},
		"js/later.js":  {},
		"js/types.js":  {},
	})
	if err != nil {
		t.Fatal(err)
	}
	got := c.trace(mainModule)
	if want := []string{mainModule, "js/effect.js", "js/deep/a.js"}; !slices.Equal(got.Modules, want) {
		t.Errorf("modules = %v, want %v", got.Modules, want)
	}
	if want := []string{"css/one.css", "css/two.css"}; !slices.Equal(got.Styles, want) {
		t.Errorf("styles = %v, want %v", got.Styles, want)
	}
}

func TestAnyChangeGivesNewURLs(t *testing.T) {
	seen := map[string]bool{}
	for _, tree := range []fstest.MapFS{
		{shellName: {}, "a.js": {Data: []byte("1")}},
		{shellName: {}, "a.js": {Data: []byte("2")}},
		{shellName: {}, "b.js": {Data: []byte("1")}},
		{shellName: {Data: []byte("<p>")}, "a.js": {Data: []byte("1")}},
	} {
		c, err := load(tree)
		if err != nil {
			t.Fatal(err)
		}
		if seen[c.base()] {
			t.Errorf("two versions share %s", c.base())
		}
		seen[c.base()] = true
	}
}

func TestAssetCaching(t *testing.T) {
	base := embedded().base()
	for _, tc := range []struct {
		target       string
		status       int
		cacheControl string
		contentType  string
	}{
		{base + mainModule, 200, "public, max-age=31536000, immutable", "text/javascript"},
		{base + "css/base.css", 200, "public, max-age=31536000, immutable", "text/css"},
		{"/manifest.webmanifest", 200, "no-cache", "application/manifest+json"},
		{"/favicon.ico", 200, "no-cache", "image/x-icon"},
		{"/robots.txt", 200, "no-cache", "text/plain"},
		{"/assets/000000000000/" + mainModule, 404, "no-store", "text/plain"},
		{base + shellName, 404, "no-store", "text/plain"},
		{base + "js", 404, "no-store", "text/plain"},
		{"/" + mainModule, 404, "no-store", "text/plain"},
		{"/../" + mainModule, 404, "no-store", "text/plain"},
	} {
		w := fetch(Assets(), "GET", tc.target)
		header := w.Header()
		if w.Code != tc.status || header.Get("Cache-Control") != tc.cacheControl ||
			!strings.HasPrefix(header.Get("Content-Type"), tc.contentType) {
			t.Errorf("%s: %d %v", tc.target, w.Code, header)
		}
	}

	tag := fetch(Assets(), "GET", "/favicon.ico").Header().Get("ETag")
	if w := fetch(Assets(), "GET", "/favicon.ico", "If-None-Match", tag); w.Code != http.StatusNotModified {
		t.Errorf("revalidating answers %d", w.Code)
	}
	if w := fetch(Assets(), "POST", "/favicon.ico"); w.Code != http.StatusMethodNotAllowed {
		t.Errorf("POST answers %d", w.Code)
	}
}

// settled serves the client as a node does once it has been up for a while.
func settled() http.Handler {
	c := *embedded()
	c.brotliFrom = time.Time{}
	return http.HandlerFunc(c.serveAsset)
}

func unpack(t *testing.T, w *httptest.ResponseRecorder) []byte {
	t.Helper()
	var body io.Reader = w.Body
	var err error
	switch w.Header().Get("Content-Encoding") {
	case "br":
		body = brotli.NewReader(body)
	case "gzip":
		if body, err = gzip.NewReader(body); err != nil {
			t.Fatal(err)
		}
	}
	plain, err := io.ReadAll(body)
	if err != nil {
		t.Fatal(err)
	}
	return plain
}

func TestAssetsAreCompressedOnlyAsAccepted(t *testing.T) {
	const name = "css/base.css"
	for offer, want := range map[string]string{
		"": "", "zstd": "", "gzip;q=0": "", "GZIP; q=0.5": "gzip", "br;q=0, gzip": "gzip", "gzip, deflate, br": "br",
	} {
		w := fetch(settled(), "GET", embedded().base()+name, "Accept-Encoding", offer)
		if w.Header().Get("Content-Encoding") != want || w.Header().Get("Vary") != "Accept-Encoding" {
			t.Errorf("Accept-Encoding %q: %v", offer, w.Header())
		}
		if !bytes.Equal(unpack(t, w), embedded().files[name].plain) {
			t.Errorf("Accept-Encoding %q: the body is not the file", offer)
		}
	}
}

func TestANodeThatHasJustStartedSendsGzip(t *testing.T) {
	c, err := load(fstest.MapFS{shellName: {}, mainModule: {Data: bytes.Repeat([]byte("go();"), 100)}})
	if err != nil {
		t.Fatal(err)
	}
	w := fetch(http.HandlerFunc(c.serveAsset), "GET", c.base()+mainModule, "Accept-Encoding", "br, gzip")
	if got := w.Header().Get("Content-Encoding"); got != "gzip" {
		t.Errorf("Content-Encoding: %q", got)
	}
}

func TestPageIsCompressedOnlyAsAccepted(t *testing.T) {
	plain, packed := fetch(Page{}, "GET", "/"), fetch(Page{}, "GET", "/", "Accept-Encoding", "gzip")
	if packed.Body.Len() >= plain.Body.Len() || !bytes.Equal(unpack(t, packed), plain.Body.Bytes()) {
		t.Errorf("the compressed page is not the page: %v", packed.Header())
	}
}

func TestManifestIconsAreServed(t *testing.T) {
	var manifest struct{ Icons []struct{ Src string } }
	if err := json.Unmarshal(fetch(Assets(), "GET", "/manifest.webmanifest").Body.Bytes(), &manifest); err != nil {
		t.Fatal(err)
	}
	if len(manifest.Icons) == 0 {
		t.Error("the manifest has no icons")
	}
	for _, icon := range manifest.Icons {
		if w := fetch(Assets(), "GET", icon.Src); w.Code != http.StatusOK {
			t.Errorf("%s answers %d", icon.Src, w.Code)
		}
	}
}

func TestPageShowsPlayersTextAsTyped(t *testing.T) {
	page := Page{Title: `</title><b>x</b>`, Description: `"><b>y`, URL: "http://lan:8080/r/ABC123", Status: http.StatusNotFound}
	w := fetch(page, "GET", "/r/ABC123")
	html := w.Body.String()
	if w.Code != http.StatusNotFound || strings.Contains(html, "<b>") {
		t.Errorf("status %d, body:\n%s", w.Code, html)
	}
	for _, want := range []string{
		`<title>&lt;/title&gt;&lt;b&gt;x&lt;/b&gt;</title>`,
		`<meta property="og:description" content="&#34;&gt;&lt;b&gt;y">`,
		`<meta property="og:url" content="http://lan:8080/r/ABC123">`,
		`<meta property="og:image" content="http://lan:8080` + embedded().base() + `root/icon-512.png">`,
	} {
		if !strings.Contains(html, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}

func TestPageDefaults(t *testing.T) {
	w := fetch(Page{}, "GET", "/")
	html := w.Body.String()
	if w.Code != http.StatusOK || !strings.Contains(html, "<title>"+siteTitle) || strings.Contains(html, "og:url") {
		t.Errorf("status %d, body:\n%s", w.Code, html)
	}
	policy := w.Header().Get("Content-Security-Policy")
	if !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("Content-Security-Policy: %s", policy)
	}
	if got := w.Header().Get("Cache-Control"); got != "no-cache" {
		t.Errorf("Cache-Control: %s", got)
	}
}
