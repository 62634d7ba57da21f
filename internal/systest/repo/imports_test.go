package repo

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	firstCell = regexp.MustCompile(`(?m)^\|[^|]*`)
	quoted    = regexp.MustCompile("`([^`]+)`")
)

// tabled returns the packages in the order of the architecture's table, in which a
// bare name after the first of a row is in the same folder as that one.
func tabled(t *testing.T) []string {
	t.Helper()
	page, err := os.ReadFile(root + "/docs/contributors/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "\n## Packages")
	section, _, _ = strings.Cut(section, "\n## ")
	var order []string
	for _, cell := range firstCell.FindAllString(section, -1) {
		for i, match := range quoted.FindAllStringSubmatch(cell, -1) {
			name := match[1]
			if i > 0 && !strings.Contains(name, "/") {
				name = path.Join(path.Dir(order[len(order)-1]), name)
			}
			order = append(order, name)
		}
	}
	return order
}

func TestImportsRunDownTheArchitecturesTable(t *testing.T) {
	order, all := tabled(t), packages(t)
	// A package that is not listed has the place of the one whose folder it is in.
	place := func(pkg string) int {
		for ; pkg != "."; pkg = path.Dir(pkg) {
			if i := slices.Index(order, pkg); i >= 0 {
				return i
			}
		}
		return -1
	}
	for _, name := range order {
		if all[name] == nil {
			t.Errorf("docs/contributors/architecture.md lists %s, which is no package", name)
		}
	}
	for name, pkg := range all {
		if place(name) < 0 {
			t.Errorf("docs/contributors/architecture.md does not list %s", name)
		}
		for _, imported := range pkg.Imports {
			if imported, ours := strings.CutPrefix(imported, module); ours && place(imported) >= 0 && place(imported) < place(name) {
				t.Errorf("%s imports %s, which comes before it in docs/contributors/architecture.md", name, imported)
			}
		}
	}
}
