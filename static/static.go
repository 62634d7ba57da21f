// Package static embeds the browser client in the binary.
package static

import (
	"embed"
	"io/fs"
)

//go:embed web
var web embed.FS

// Files returns the client's source files, which the server needs to serve it.
// Their names and contents change from release to release.
func Files() fs.FS {
	tree, err := fs.Sub(web, "web")
	if err != nil {
		panic(err) // Sub refuses only a malformed path.
	}
	return tree
}
