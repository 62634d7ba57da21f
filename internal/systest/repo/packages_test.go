package repo

import (
	"go/build"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	root   = "../../.."
	module = "github.com/impatience-race/impatience/"
)

// packages returns the module's packages by their paths within it. It reads the
// files itself, so that a change to any of them outdates a cached test result.
func packages(t *testing.T) map[string]*build.Package {
	t.Helper()
	found := map[string]*build.Package{}
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || path == "." {
			return err
		}
		if name := entry.Name(); name == "node_modules" || name == "testdata" || strings.HasPrefix(name, ".") {
			return fs.SkipDir
		}
		// A folder with no Go in it is an error, and one that does not build is the compiler's to report.
		if pkg, _ := build.ImportDir(filepath.Join(root, path), 0); len(pkg.GoFiles) > 0 {
			found[path] = pkg
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}
