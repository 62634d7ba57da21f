package site

import (
	"bytes"
	"cmp"
	"net/http"
	"net/url"
	"strconv"
)

const (
	siteTitle       = "Impatience · Solitaire, as a race"
	siteDescription = "Everyone gets the same cards, and the first to clear them wins. " +
		"Race friends or strangers in your browser, with no sign-up."

	contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; " +
		"font-src 'self'; connect-src 'self'; manifest-src 'self'; " +
		"base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)

// A Page is the HTML that starts the client, which then draws whatever the URL calls for. The fields are for link
// previews and may hold players' text. An empty field takes the site's default.
type Page struct {
	Title, Description string
	// URL is the page's absolute address. Without it a preview has no picture.
	URL    string
	Status int
}

// ServeHTTP writes the page. Browsers ask for it again on every visit, so an upgrade reaches them at once.
func (p Page) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c := embedded()
	var html bytes.Buffer
	err := c.shell.Execute(&html, struct {
		Title, Description, URL, Image, Base string
		Preloads                             preloads
	}{
		Title:       cmp.Or(p.Title, siteTitle),
		Description: cmp.Or(p.Description, siteDescription),
		URL:         p.URL,
		Image:       p.image(c),
		Base:        c.base(),
		Preloads:    c.preloads[pageModule(r.URL.Path)],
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
	header.Set("Content-Security-Policy", contentSecurityPolicy)
	header.Set("Permissions-Policy", "camera=(), geolocation=(), microphone=()")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("X-Frame-Options", "DENY")
	w.WriteHeader(cmp.Or(p.Status, http.StatusOK))
	_, _ = w.Write(body) // It fails only when the visitor has gone.
}

func (p Page) image(c *client) string {
	address, err := url.Parse(p.URL)
	if err != nil || address.Host == "" {
		return ""
	}
	return (&url.URL{Scheme: address.Scheme, Host: address.Host, Path: c.base() + "root/icon-512.png"}).String()
}
