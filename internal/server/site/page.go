package site

import (
	"bytes"
	"cmp"
	"html/template"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
)

const (
	tagline         = "Solitaire, as a race"
	siteDescription = "Everyone gets the same cards, and the first to clear them wins. " +
		"Race friends or strangers in your browser, with no sign-up."
)

// shortName is how many letters fit a phone's header at full size.
const shortName = 12

// A part is what the client loads, after js/main.js, before it can draw a page.
type part struct {
	module string
	sheets []string
}

var (
	adminPart  = part{"js/parts/admin.js", []string{adminStyles}}
	browsePart = part{"js/parts/browse.js", []string{pageStyles}}
	cupsPart   = part{"js/parts/cups.js", []string{podiumStyles, pageStyles, cupStyles}}
	roomPart   = part{"js/room/director.js", []string{roomStyles}}
	screenPart = part{"js/screen/page.js", []string{podiumStyles, wallStyles}}
	studyPart  = part{"js/parts/study.js", []string{pageStyles, studyStyles}}
)

// pageParts mirrors the routes in js/main.js, by a path's first segment. Naming a page's files in its HTML saves
// the browser two round trips. A wrong entry costs time, not correctness.
var pageParts = map[string]part{
	"":             browsePart,
	"about":        browsePart,
	"admin":        adminPart,
	"daily":        browsePart,
	"friends":      browsePart,
	"leaderboards": browsePart,
	"players":      browsePart,
	"recover":      browsePart,
	"cups":         cupsPart,
	"series":       cupsPart,
	"r":            roomPart,
	"watch":        roomPart,
	"screen":       screenPart,
	"races":        studyPart,
	"challenge":    browsePart,
	"how-to-play":  studyPart,
}

// A Page is the HTML that starts the client, which then draws whatever the URL calls for. The fields are for link
// previews and may hold players' text. An empty field takes the site's default.
type Page struct {
	Title, Description string
	// URL is the page's absolute address. Without it a preview has no picture.
	URL    string
	Status int
	Site   Site
	// Private tells the client to show strangers the door, and search engines to stay away.
	Private bool
}

// ServeHTTP writes the page. Browsers ask for it again on every visit, so an upgrade reaches them at once.
func (p Page) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	clientHandler(p.serve).ServeHTTP(w, r)
}

func (p Page) serve(c *client, w http.ResponseWriter, r *http.Request) {
	segment, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	part, first := pageParts[segment], c.bundle.needs(mainModule)
	name, logo, icon := p.Site.name(), "", "/icon.svg"
	if own := p.Site.Logo; own != nil {
		logo, icon = own.url, own.iconURL
	}
	var html bytes.Buffer
	err := c.shell.Execute(&html, struct {
		Title, Description, URL, Image, Files string
		Root, Name, Logo, Icon                string
		HasAbout, Branded, LongName           bool
		Entries                               map[string]string
		Modules, PartModules, Sheets          []string
		Boot                                  template.JS
		Private                               bool
	}{
		Title:       cmp.Or(p.Title, name+" · "+tagline),
		Description: cmp.Or(p.Description, siteDescription),
		URL:         p.URL,
		Private:     p.Private,
		Image:       p.image(),
		Root:        p.Site.Root,
		Name:        name,
		LongName:    uniseg.StringWidth(name) > shortName,
		Logo:        logo,
		Icon:        icon,
		HasAbout:    p.Site.About != nil,
		Branded:     p.Site.Brand != Brand{},
		Entries:     c.bundle.entries,
		Sheets:      part.sheets,
		Files:       c.bundle.code,
		Modules:     first,
		PartModules: c.bundle.needs(mainModule, part.module)[len(first):],
		Boot:        template.JS(c.boot), //nolint:gosec // It is built from the embedded sources.
	})
	if err != nil {
		http.Error(w, "the page could not be drawn", http.StatusInternalServerError)
		return
	}

	header := w.Header()
	body := html.Bytes()
	header.Add("Vary", "Accept-Encoding")
	// The page holds no secret that its compressed length could give away.
	if accepts(r, "gzip") {
		if packed := packGzip(body); packed != nil {
			header.Set("Content-Encoding", "gzip")
			body = packed
		}
	}
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Length", strconv.Itoa(len(body)))
	header.Set("Cache-Control", "no-cache")
	header.Set("Content-Security-Policy", c.policy)
	header.Set("Permissions-Policy", "camera=(), geolocation=(), microphone=()")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("X-Frame-Options", "DENY")
	w.WriteHeader(cmp.Or(p.Status, http.StatusOK))
	_, _ = w.Write(body) // It fails only when the visitor has gone.
}

func (p Page) image() string {
	address, err := url.Parse(p.URL)
	if err != nil || address.Host == "" {
		return ""
	}
	return (&url.URL{Scheme: address.Scheme, Host: address.Host, Path: p.Site.Root + largeIconURL}).String()
}
