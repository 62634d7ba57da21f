// Package site serves the embedded browser client: [Page] writes the HTML that starts it and
// [Assets] serves the files that the HTML names.
package site

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"sync"
	"time"

	"github.com/impatience-race/impatience/static"
)

// embedded is the client in this binary. It is built on the first request for it, so that start-up, the other
// commands and nodes that serve only the API do not pay for it.
var embedded = sync.OnceValues(func() (*client, error) { return newClient(static.Files()) })

// Brotli costs about a second of processor time for the whole client. A node that has just started needs that time
// for the players who are reconnecting, so at first it sends gzip.
const brotliDelay = time.Minute

// A client is one version of the web directory, ready to serve.
type client struct {
	bundle     bundle
	files      map[string]file // by URL
	shell      *template.Template
	boot       string
	bootFile   file
	policy     string
	brotliFrom time.Time
}

func newClient(sources fs.FS) (*client, error) {
	c := &client{files: map[string]file{}, brotliFrom: time.Now().Add(brotliDelay)}
	var err error
	if c.shell, err = template.ParseFS(sources, "index.html"); err != nil {
		return nil, err
	}
	if c.boot, err = buildBoot(sources); err != nil {
		return nil, err
	}
	c.bootFile = newFile(bootScript, []byte(c.boot), "no-store")
	c.policy = contentSecurityPolicy(c.boot)
	if c.bundle, err = newBundle(sources); err != nil {
		return nil, err
	}
	for url, contents := range c.bundle.contents {
		c.files[url] = newFile(url, contents, cacheForever)
	}
	atRoot, err := fs.ReadDir(sources, "root")
	if err != nil {
		return nil, err
	}
	for _, entry := range atRoot {
		contents, err := fs.ReadFile(sources, "root/"+entry.Name())
		if err != nil {
			return nil, err
		}
		c.files["/"+entry.Name()] = newFile(entry.Name(), contents, "no-cache")
	}
	return c, nil
}

// contentSecurityPolicy allows the site's own files, and one inline script by its hash.
func contentSecurityPolicy(script string) string {
	sum := sha256.Sum256([]byte(script))
	return fmt.Sprintf("default-src 'none'; script-src 'self' 'sha256-%s'; style-src 'self'; img-src 'self' data:; "+
		"font-src 'self'; connect-src 'self'; manifest-src 'self'; "+
		"base-uri 'none'; form-action 'self'; frame-ancestors 'none'", base64.StdEncoding.EncodeToString(sum[:]))
}

// A clientHandler needs the built client. Only a mistake in the client's sources can keep that from it, and whoever
// made the mistake then reads it in the browser.
type clientHandler func(*client, http.ResponseWriter, *http.Request)

func (serve clientHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c, err := embedded()
	if err != nil {
		http.Error(w, "The browser client does not build:\n"+err.Error(), http.StatusInternalServerError)
		return
	}
	serve(c, w, r)
}
