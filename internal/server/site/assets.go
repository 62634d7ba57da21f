package site

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"path"
	"regexp"
	"sync"
	"time"
)

const cacheForever = "public, max-age=31536000, immutable"

// inertPolicy keeps a file that is opened by itself, as an SVG can be, from running script or making a request.
const inertPolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox"

// unbundledEntry matches the scripts that start a page from a version before the bundle. Such a page has no boot
// script to mend it during a rolling upgrade, so it is given ours in their place.
var unbundledEntry = regexp.MustCompile(`^/assets/[0-9a-f]{12}/js/(first-paint|main)\.js$`)

// The host's MIME table is not consulted: on some systems it gives scripts a type that browsers refuse.
var formats = map[string]struct {
	contentType  string
	gzip, brotli bool
}{
	".css":         {"text/css; charset=utf-8", true, true},
	".html":        {"text/html; charset=utf-8", true, false},
	".ico":         {"image/x-icon", false, false},
	".js":          {"text/javascript; charset=utf-8", true, true},
	".map":         {"application/json", true, false}, // Large, and no player waits for one.
	".png":         {"image/png", false, false},
	".svg":         {"image/svg+xml", true, true},
	".txt":         {"text/plain; charset=utf-8", true, true},
	".webmanifest": {"application/manifest+json", true, true},
	".woff2":       {"font/woff2", false, false},
}

type file struct {
	contentType, cacheControl, etag string
	policy                          string
	plain                           []byte
	// These compress on the first call, and return nil when that gains nothing.
	gzipped, brotli func() []byte
}

func newFile(name string, plain []byte, cacheControl string) file {
	format := formats[path.Ext(name)]
	once := func(wanted bool, pack func([]byte) []byte) func() []byte {
		if !wanted {
			return func() []byte { return nil }
		}
		return sync.OnceValue(func() []byte { return pack(plain) })
	}
	return file{
		contentType:  format.contentType,
		cacheControl: cacheControl,
		etag:         fmt.Sprintf(`W/"%.6x"`, sha256.Sum256(plain)),
		plain:        plain,
		gzipped:      once(format.gzip, packGzip),
		brotli:       once(format.brotli, packBrotli),
	}
}

// newOperatorsFile returns a file that is not ours, and that may change at a restart.
func newOperatorsFile(name string, plain []byte) file {
	f := newFile(name, plain, "no-cache")
	f.policy = inertPolicy
	return f
}

// Assets serves the client's bundle under /assets/, and the few files that browsers and crawlers look for at the
// root, such as /favicon.ico, /manifest.webmanifest and /robots.txt. Any other path is a 404, including a file that
// only another version has.
func Assets(site Site) http.Handler {
	own := site.files()
	return clientHandler(func(c *client, w http.ResponseWriter, r *http.Request) {
		if f, found := own[r.URL.Path]; found {
			c.serveFile(w, r, f)
		} else {
			c.serveAsset(w, r)
		}
	})
}

func (c *client) serveAsset(w http.ResponseWriter, r *http.Request) {
	f, found := c.files[r.URL.Path]
	if unbundledEntry.MatchString(r.URL.Path) {
		f, found = c.bootFile, true
	}
	if !found {
		// During a rolling upgrade the next node may have the file, so no cache may remember this.
		w.Header().Set("Cache-Control", "no-store")
		http.NotFound(w, r)
		return
	}
	c.serveFile(w, r, f)
}

func (c *client) serveFile(w http.ResponseWriter, r *http.Request, f file) {
	header := w.Header()
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "method not allowed", http.StatusMethodNotAllowed)
		return
	}

	header.Set("Content-Type", f.contentType)
	header.Set("X-Content-Type-Options", "nosniff")
	if f.policy != "" {
		header.Set("Content-Security-Policy", f.policy)
	}
	header.Set("ETag", f.etag)
	header.Set("Cache-Control", f.cacheControl)
	header.Add("Vary", "Accept-Encoding")
	body := f.plain
	switch {
	case accepts(r, "br") && time.Now().After(c.brotliFrom) && f.brotli() != nil:
		header.Set("Content-Encoding", "br")
		body = f.brotli()
	case accepts(r, "gzip") && f.gzipped() != nil:
		header.Set("Content-Encoding", "gzip")
		body = f.gzipped()
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}
