package server

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
)

// ownSegments begin the site's own paths. With one of them in the root, nobody could tell where the root ends.
var ownSegments = []string{
	"about", "admin", "api", "assets", "challenge", "cups", "daily", "friends", "healthz", "how-to-play",
	"leaderboards", "metrics", "players", "r", "races", "readyz", "recover", "screen", "series", "watch",
}

// plainSegment needs no escaping in a URL, a cookie or a proxy's settings.
var plainSegment = regexp.MustCompile(`^[\w~-]+$`)

// CheckRoot returns why a site cannot be under a path, such as "/cards", or nil if it can.
func CheckRoot(root string) error {
	for _, segment := range strings.Split(root, "/")[1:] {
		if !plainSegment.MatchString(segment) {
			return fmt.Errorf("the path %q may have only a to z, digits, -, _ and ~ between single slashes, as in /cards", root)
		}
		if slices.Contains(ownSegments, strings.ToLower(segment)) {
			return fmt.Errorf("the site uses /%s itself; choose another path, such as /cards", segment)
		}
	}
	return nil
}

// root returns the path that the site is under, or "".
func (c Config) root() string {
	if c.PublicURL == nil {
		return ""
	}
	return c.PublicURL.Path
}

func (s *Server) cookiePath() string { return s.config.root() + "/" }

// underRoot serves a site that is under a path, whether or not the proxy has stripped that path. The site's handlers
// never see it.
func underRoot(root string, site http.Handler) http.Handler {
	if root == "" {
		return site
	}
	stripped := http.StripPrefix(root, site)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w = rootedRedirects{w, root}
		switch {
		case r.URL.Path == root:
			redirect(w, r, "/")
		case r.URL.Path == root+"/metrics": // so that a proxy which passes on the whole path need not hide it
			http.NotFound(w, r)
		case strings.HasPrefix(r.URL.Path, root+"/"):
			stripped.ServeHTTP(w, r)
		default:
			site.ServeHTTP(w, r)
		}
	})
}

// rootedRedirects is a response that puts the root before the target of a redirect, including [http.ServeMux]'s own.
type rootedRedirects struct {
	http.ResponseWriter
	root string
}

func (w rootedRedirects) WriteHeader(status int) {
	if target := w.Header().Get("Location"); strings.HasPrefix(target, "/") {
		w.Header().Set("Location", w.root+target)
	}
	w.ResponseWriter.WriteHeader(status)
}

func (w rootedRedirects) Unwrap() http.ResponseWriter { return w.ResponseWriter }
