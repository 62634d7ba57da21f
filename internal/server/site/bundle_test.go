package site

import (
	"crypto/sha256"
	"encoding/base64"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/impatience-race/impatience/static"
)

// smallClient is the least that builds, with the given files added or replaced.
func smallClient(changes map[string]string) fstest.MapFS {
	sources := map[string]string{
		"index.html": "", "root/robots.txt": "", bootScript: "", mainModule: "", mainStyles: "", roomStyles: "", pageStyles: "",
		podiumStyles: "", cupStyles: "", wallStyles: "", studyStyles: "", adminStyles: "",
	}
	maps.Copy(sources, changes)
	tree := fstest.MapFS{}
	for name, text := range sources {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return tree
}

func TestAMistakeInTheSourcesIsNamed(t *testing.T) {
	for _, tc := range []struct{ name, text, want string }{
		{mainModule, "\nlet = = 1;", `js/main.js:2: Unexpected "="`},
		{mainModule, `import "./gone.js";`, "js/main.js:1: open js/gone.js: file does not exist"},
		{mainModule, "await fetch('/');", "js/main.js:1: Top-level await is not available"},
		{mainStyles, "a { color: red", `css/sheets/main.css:1: Expected "}"`},
	} {
		_, err := newClient(smallClient(map[string]string{tc.name: tc.text}))
		if err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%q gives %v, want %s", tc.text, err, tc.want)
		}
	}
}

func TestSyntaxAndPrefixesAreLoweredForIOS16(t *testing.T) {
	b, err := newBundle(smallClient(map[string]string{
		mainModule: "export class A { static { fetch('/'); } }",
		mainStyles: "@media (width >= 9px) { a { user-select: none; backdrop-filter: none; & b { top: 0; } } }",
	}))
	if err != nil {
		t.Fatal(err)
	}
	if script := string(b.contents[b.entries[mainModule]]); strings.Contains(script, "static") {
		t.Errorf("the static block remains in %s", script)
	}
	styles := string(b.contents[b.entries[mainStyles]])
	for _, want := range []string{"min-width:9px", "-webkit-user-select", "-webkit-backdrop-filter", "a b{"} {
		if !strings.Contains(styles, want) {
			t.Errorf("%s lacks %s", styles, want)
		}
	}
}

// Nodes of one version must agree on every URL, and a URL that two versions share must hold the same bytes.
func TestURLsFollowContent(t *testing.T) {
	again, err := newBundle(static.Files())
	if err != nil || again.code != built(t).bundle.code {
		t.Errorf("a second build gives %s, %v", again.code, err)
	}
	mainURL := func(imported string) string {
		b, err := newBundle(smallClient(map[string]string{mainModule: `import("./a.js");`, "js/a.js": imported}))
		if err != nil {
			t.Fatal(err)
		}
		return b.entries[mainModule]
	}
	if url := mainURL("fetch(1)"); url == mainURL("fetch(2)") {
		t.Errorf("two versions share %s", url)
	}
}

func TestSourceMapsHoldEveryStylesheetOnce(t *testing.T) {
	b := built(t).bundle
	var mapped strings.Builder
	for _, sheet := range []string{mainStyles, roomStyles, podiumStyles, pageStyles, studyStyles, adminStyles, cupStyles, wallStyles} {
		mapped.Write(b.contents[b.entries[sheet]+".map"])
	}
	names, err := fs.Glob(static.Files(), "css/*.css")
	if err != nil || len(names) == 0 {
		t.Fatalf("stylesheets: %v, %v", names, err)
	}
	for _, name := range names {
		if count := strings.Count(mapped.String(), namespace+":"+name); count != 1 {
			t.Errorf("%s is in %d of the sheets in css/sheets/, want 1", name, count)
		}
	}
}

func TestEveryImportedPartHasItsPlaceInTheOrder(t *testing.T) {
	imported := slices.DeleteFunc(slices.Sorted(maps.Keys(built(t).bundle.entries)), func(source string) bool {
		return source == mainModule || path.Ext(source) != ".js"
	})
	if want := slices.Sorted(maps.Keys(loadedAfter)); !slices.Equal(imported, want) {
		t.Errorf("the targets of import() are %v, and loadedAfter has %v", imported, want)
	}
}

func TestThePolicyAllowsTheInlineScript(t *testing.T) {
	w := fetch(Page{}, "GET", "/")
	script := regexp.MustCompile(`(?s)<script>(.*?)</script>`).FindSubmatch(w.Body.Bytes())[1]
	sum := sha256.Sum256(script)
	want := "script-src 'self' 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "';"
	if policy := w.Header().Get("Content-Security-Policy"); !strings.Contains(policy, want) {
		t.Errorf("%s lacks %s", policy, want)
	}
}

func TestAPageFromBeforeTheBundleIsGivenTheBootScript(t *testing.T) {
	for _, name := range []string{"first-paint.js", "main.js"} {
		w := fetch(Assets(Site{}), "GET", "/assets/0123456789ab/js/"+name)
		if w.Body.String() != built(t).boot || w.Header().Get("Cache-Control") != "no-store" {
			t.Errorf("%s: %d %v", name, w.Code, w.Header())
		}
	}
}

// BenchmarkBuild measures what a node's first page waits for.
func BenchmarkBuild(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		if _, err := newClient(static.Files()); err != nil {
			b.Fatal(err)
		}
	}
}
