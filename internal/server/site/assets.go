package site

import (
	"bytes"
	"net/http"
	"strings"
	"time"
)

// Assets serves the client's files under /assets/HASH/, and the few that browsers and crawlers look for at the
// root, such as /favicon.ico, /manifest.webmanifest and /robots.txt. Any other path is a 404, including one with
// another version's hash.
func Assets() http.Handler { return http.HandlerFunc(embedded().serveAsset) }

func (c *client) serveAsset(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	name, versioned := strings.CutPrefix(r.URL.Path, c.base())
	if !versioned {
		name = "root" + r.URL.Path
	}
	f, found := c.files[name]
	if !found {
		// During a rolling upgrade the next node may have the file, so no cache may remember this.
		header.Set("Cache-Control", "no-store")
		http.NotFound(w, r)
		return
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "method not allowed", http.StatusMethodNotAllowed)
		return
	}

	header.Set("Content-Type", f.contentType)
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("ETag", `W/"`+c.hash+`"`)
	if versioned {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	} else {
		header.Set("Cache-Control", "no-cache")
	}
	body := f.plain
	if f.gzipped != nil {
		header.Add("Vary", "Accept-Encoding")
		switch {
		case accepts(r, "br") && time.Now().After(c.brotliFrom) && f.brotli() != nil:
			header.Set("Content-Encoding", "br")
			body = f.brotli()
		case accepts(r, "gzip"):
			header.Set("Content-Encoding", "gzip")
			body = f.gzipped
		}
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(body))
}
