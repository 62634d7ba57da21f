package repo

import (
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// page is what a Markdown file links to, images included, and the anchors of its headings.
type page struct{ links, anchors []string }

func (p *page) collect(node ast.Node) {
	switch node := node.(type) {
	case *ast.Link:
		p.links = append(p.links, string(node.Destination))
	case *ast.Image:
		p.links = append(p.links, string(node.Destination))
	case *ast.Heading:
		id, _ := node.AttributeString("id")
		anchor, _ := id.([]byte)
		p.anchors = append(p.anchors, string(anchor))
	}
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		p.collect(child)
	}
}

// manual returns the README and each page under docs, by their paths.
func manual(t *testing.T) map[string]page {
	t.Helper()
	files := os.DirFS(root)
	markdown := goldmark.New(goldmark.WithExtensions(extension.Table), goldmark.WithParserOptions(parser.WithAutoHeadingID()))
	pages := map[string]page{}
	for _, pattern := range []string{"README.md", "docs/*.md", "docs/*/*.md"} {
		names, err := fs.Glob(files, pattern)
		if err != nil || len(names) == 0 {
			t.Fatalf("found no page like %s: %v", pattern, err)
		}
		for _, name := range names {
			source, err := fs.ReadFile(files, name)
			if err != nil {
				t.Fatal(err)
			}
			var p page
			p.collect(markdown.Parser().Parse(text.NewReader(source)))
			pages[name] = p
		}
	}
	return pages
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages := manual(t)
	for name, p := range pages {
		for _, link := range p.links {
			if strings.Contains(link, "://") {
				continue
			}
			file, anchor, _ := strings.Cut(link, "#")
			target := name
			if file != "" {
				target = path.Join(path.Dir(name), file)
			}
			if _, err := fs.Stat(os.DirFS(root), target); err != nil {
				t.Errorf("%s links to %s, which does not exist", name, link)
			} else if anchor != "" && !slices.Contains(pages[target].anchors, anchor) {
				t.Errorf("%s links to %s, but that page has no such heading", name, link)
			}
		}
	}
}

func TestTheManualsIndexListsEveryPage(t *testing.T) {
	pages := manual(t)
	for name := range pages {
		link := strings.TrimPrefix(name, "docs/")
		if link != "README.md" && !slices.Contains(pages["docs/README.md"].links, link) {
			t.Errorf("docs/README.md does not list %s", link)
		}
	}
}
