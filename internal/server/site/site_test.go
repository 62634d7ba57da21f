package site

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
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

func built(t *testing.T) *client {
	t.Helper()
	c, err := embedded()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestAssetCaching(t *testing.T) {
	entries := built(t).bundle.entries
	for _, tc := range []struct {
		target       string
		status       int
		cacheControl string
		contentType  string
	}{
		{entries[mainModule] + ".map", 200, cacheForever, "application/json"},
		{entries[mainModule], 200, cacheForever, "text/javascript"},
		{entries[mainStyles], 200, cacheForever, "text/css"},
		{"/manifest.webmanifest", 200, "no-cache", "application/manifest+json"},
		{"/favicon.ico", 200, "no-cache", "image/x-icon"},
		{"/robots.txt", 200, "no-cache", "text/plain"},
		{"/assets/main-AAAAAAAA.js", 404, "no-store", "text/plain"},
		{"/index.html", 404, "no-store", "text/plain"},
		{"/assets/", 404, "no-store", "text/plain"},
		{"/" + mainModule, 404, "no-store", "text/plain"},
		{"/../" + mainModule, 404, "no-store", "text/plain"},
	} {
		w := fetch(Assets(Site{}), "GET", tc.target)
		header := w.Header()
		if w.Code != tc.status || header.Get("Cache-Control") != tc.cacheControl ||
			!strings.HasPrefix(header.Get("Content-Type"), tc.contentType) {
			t.Errorf("%s: %d %v", tc.target, w.Code, header)
		}
	}

	tag := fetch(Assets(Site{}), "GET", "/favicon.ico").Header().Get("ETag")
	if w := fetch(Assets(Site{}), "GET", "/favicon.ico", "If-None-Match", tag); w.Code != http.StatusNotModified {
		t.Errorf("revalidating answers %d", w.Code)
	}
	if w := fetch(Assets(Site{}), "POST", "/favicon.ico"); w.Code != http.StatusMethodNotAllowed {
		t.Errorf("POST answers %d", w.Code)
	}
}

// settled serves the client as a node does once it has been up for a while.
func settled(t *testing.T) http.Handler {
	t.Helper()
	c := *built(t)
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
	name := built(t).bundle.entries[mainStyles]
	for offer, want := range map[string]string{
		"": "", "zstd": "", "gzip;q=0": "", "GZIP; q=0.5": "gzip", "br;q=0, gzip": "gzip", "gzip, deflate, br": "br",
	} {
		w := fetch(settled(t), "GET", name, "Accept-Encoding", offer)
		if w.Header().Get("Content-Encoding") != want || w.Header().Get("Vary") != "Accept-Encoding" {
			t.Errorf("Accept-Encoding %q: %v", offer, w.Header())
		}
		if !bytes.Equal(unpack(t, w), built(t).files[name].plain) {
			t.Errorf("Accept-Encoding %q: the body is not the file", offer)
		}
	}
}

func TestANodeThatHasJustStartedSendsGzip(t *testing.T) {
	c := *built(t)
	c.brotliFrom = time.Now().Add(brotliDelay)
	w := fetch(http.HandlerFunc(c.serveAsset), "GET", c.bundle.entries[mainStyles], "Accept-Encoding", "br, gzip")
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
	if err := json.Unmarshal(fetch(Assets(Site{}), "GET", "/manifest.webmanifest").Body.Bytes(), &manifest); err != nil {
		t.Fatal(err)
	}
	if len(manifest.Icons) == 0 {
		t.Error("the manifest has no icons")
	}
	for _, icon := range manifest.Icons {
		if w := fetch(Assets(Site{}), "GET", icon.Src); w.Code != http.StatusOK {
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
		`<meta property="og:image" content="http://lan:8080/icon-512.png">`,
	} {
		if !strings.Contains(html, want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}

func TestPageDefaults(t *testing.T) {
	w := fetch(Page{}, "GET", "/")
	html := w.Body.String()
	if w.Code != http.StatusOK || !strings.Contains(html, "<title>Impatience · "+tagline) || strings.Contains(html, "og:url") {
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
