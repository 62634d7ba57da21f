package site

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

const mainModule = "js/main.js"

// pageModules mirrors the routes in js/main.js, by a path's first segment. A wrong entry costs time, not correctness.
var pageModules = map[string]string{
	"":             "js/home/page.js",
	"r":            "js/room/page.js",
	"watch":        "js/room/page.js",
	"daily":        "js/daily/page.js",
	"leaderboards": "js/boards/page.js",
	"players":      "js/profile/page.js",
	"recover":      "js/profile/recover.js",
	"races":        "js/review/page.js",
	"challenge":    "js/challenge/page.js",
	"how-to-play":  "js/learn/page.js",
}

// These rely on the formatter's layout: a static import, or a top-level wait for styles, begins its line.
var (
	importPattern = regexp.MustCompile(`(?m)^(?:import|export)\s(?:[^;"(=]*\sfrom\s)?"(\.[^"]+)";`)
	stylesPattern = regexp.MustCompile(`(?m)^await loadStyles\(([^)]*)\)`)
	quotedPattern = regexp.MustCompile(`"([^"]+)"`)
)

// preloads are the files that a page needs before it can draw. Naming them all in the HTML saves the browser a
// round trip for each level of imports.
type preloads struct {
	Modules []string
	Styles  []string
}

// pageModule is empty for a path that has no page.
func pageModule(urlPath string) string {
	segment, _, _ := strings.Cut(strings.TrimPrefix(urlPath, "/"), "/")
	return pageModules[segment]
}

// trace follows static imports from the given modules, passing over any that do not exist.
func (c *client) trace(queue ...string) preloads {
	var p preloads
	for ; len(queue) > 0; queue = queue[1:] {
		name := queue[0]
		module, found := c.files[name]
		if !found || slices.Contains(p.Modules, name) {
			continue
		}
		p.Modules = append(p.Modules, name)
		for _, imported := range importPattern.FindAllSubmatch(module.plain, -1) {
			queue = append(queue, path.Join(path.Dir(name), string(imported[1])))
		}
		for _, call := range stylesPattern.FindAllSubmatch(module.plain, -1) {
			for _, sheet := range quotedPattern.FindAllSubmatch(call[1], -1) {
				p.Styles = append(p.Styles, "css/"+string(sheet[1])+".css")
			}
		}
	}
	slices.Sort(p.Styles)
	p.Styles = slices.Compact(p.Styles)
	return p
}
