// Package site serves the embedded browser client: [Page] writes the HTML that starts it and
// [Assets] serves the files that the HTML names.
package site

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"html/template"
	"io/fs"
	"path"
	"sync"
	"time"

	"github.com/impatience-race/impatience/static"
)

// embedded is the client in this binary. It can fail to load only if the build is broken.
var embedded = sync.OnceValue(func() *client {
	c, err := load(static.Files())
	if err != nil {
		panic(err)
	}
	return c
})

// The host's MIME table is not consulted: on some systems it gives scripts a type that browsers refuse.
var formats = map[string]struct {
	contentType  string
	compressible bool
}{
	".css":         {"text/css; charset=utf-8", true},
	".html":        {"text/html; charset=utf-8", true},
	".ico":         {"image/x-icon", false},
	".js":          {"text/javascript; charset=utf-8", true},
	".png":         {"image/png", false},
	".svg":         {"image/svg+xml", true},
	".txt":         {"text/plain; charset=utf-8", true},
	".webmanifest": {"application/manifest+json", true},
	".woff2":       {"font/woff2", false},
}

const shellName = "index.html"

// Brotli costs about two seconds of processor time for the whole client. A node that has just started needs that time
// for the players who are reconnecting, so at first it sends gzip.
const brotliDelay = time.Minute

// A client is one version of the web directory, ready to serve.
type client struct {
	// hash covers every file, so that modules of two versions never share a URL and never meet in one page.
	hash       string
	files      map[string]file
	shell      *template.Template
	preloads   map[string]preloads // by page module
	brotliFrom time.Time
}

type file struct {
	contentType string
	plain       []byte
	gzipped     []byte        // nil when compressing gains nothing
	brotli      func() []byte // packs on the first call; set whenever gzipped is
}

func load(tree fs.FS) (*client, error) {
	c := &client{files: map[string]file{}, preloads: map[string]preloads{}, brotliFrom: time.Now().Add(brotliDelay)}
	sum := sha256.New()
	err := fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		format, served := formats[path.Ext(name)]
		if err != nil || entry.IsDir() || !served {
			return err
		}
		plain, err := fs.ReadFile(tree, name)
		if err != nil {
			return err
		}
		sum.Write(fmt.Appendf(nil, "%s %x\n", name, sha256.Sum256(plain)))
		f := file{contentType: format.contentType, plain: plain}
		if format.compressible {
			f.gzipped = packGzip(plain)
			f.brotli = sync.OnceValue(func() []byte { return packBrotli(plain) })
		}
		c.files[name] = f
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("reading the client: %w", err)
	}
	c.hash = hex.EncodeToString(sum.Sum(nil)[:6])

	if c.shell, err = template.ParseFS(tree, shellName); err != nil {
		return nil, err
	}
	delete(c.files, shellName)
	c.preloads[""] = c.trace(mainModule)
	for _, page := range pageModules {
		c.preloads[page] = c.trace(mainModule, page)
	}
	return c, nil
}

// base is the URL path under which this version's files are served.
func (c *client) base() string { return "/assets/" + c.hash + "/" }
