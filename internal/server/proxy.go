package server

import (
	"cmp"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

func peerAddr(r *http.Request) netip.Addr {
	peer, _ := netip.ParseAddrPort(r.RemoteAddr) // peers with no IP address count as one
	return peer.Addr().Unmap().WithZone("")
}

func (s *Server) trusts(addr netip.Addr) bool {
	return slices.ContainsFunc(s.config.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(addr) })
}

// clientAddr returns the address that a request came from: the nearest hop that
// is not a trusted proxy.
func (s *Server) clientAddr(r *http.Request) netip.Addr {
	addr := peerAddr(r)
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		next, err := netip.ParseAddr(hostname(strings.TrimSpace(hop)))
		if err != nil || !s.trusts(addr) {
			break
		}
		addr = next.Unmap()
	}
	return addr
}

// hostname returns an address without the port and brackets that some proxies write.
func hostname(address string) string {
	if host, _, err := net.SplitHostPort(address); err == nil {
		return host
	}
	return strings.Trim(address, "[]")
}

// sameHost reports whether host, as in a Host header, is that of a site. Either may
// spell out the scheme's default port.
func sameHost(site *url.URL, host string) bool {
	return strings.EqualFold(withoutDefaultPort(site.Scheme, site.Host), withoutDefaultPort(site.Scheme, host))
}

func withoutDefaultPort(scheme, host string) string {
	if scheme == "https" {
		return strings.TrimSuffix(host, ":443")
	}
	return strings.TrimSuffix(host, ":80")
}

// forwarded returns an X-Forwarded-* header, if a trusted proxy sent it.
func (s *Server) forwarded(r *http.Request, name string) string {
	if !s.trusts(peerAddr(r)) {
		return ""
	}
	first, _, _ := strings.Cut(r.Header.Get("X-Forwarded-"+name), ",")
	return strings.TrimSpace(first)
}

func (s *Server) host(r *http.Request) string { return cmp.Or(s.forwarded(r, "Host"), r.Host) }

func (s *Server) isHTTPS(r *http.Request) bool {
	if r.TLS != nil || s.forwarded(r, "Proto") == "https" {
		return true
	}
	public := s.config.PublicURL
	return public != nil && public.Scheme == "https" && sameHost(public, s.host(r))
}

// isOwnOrigin reports whether a request comes from this site's pages, or from a
// program, which sends no Origin.
func (s *Server) isOwnOrigin(r *http.Request) bool {
	header := r.Header.Get("Origin")
	if header == "" {
		return true
	}
	origin, err := url.Parse(header)
	if err != nil || origin.Scheme != "https" && s.isHTTPS(r) {
		return false
	}
	public := s.config.PublicURL
	return sameHost(origin, s.host(r)) || public != nil && sameHost(origin, public.Host)
}

// siteURL returns the address of the site as the asker's friends would reach it.
func (s *Server) siteURL(r *http.Request) *url.URL {
	if s.config.PublicURL != nil {
		return s.config.PublicURL
	}
	site := &url.URL{Scheme: "http", Host: s.host(r)}
	// A tunnel that ends TLS may add no header, but the page that asks names its own scheme.
	page, err := url.Parse(cmp.Or(r.Header.Get("Origin"), r.Referer()))
	if s.isHTTPS(r) || err == nil && page.Scheme == "https" && sameHost(page, site.Host) {
		site.Scheme = "https"
	}
	site.Host = withoutDefaultPort(site.Scheme, site.Host)
	addr, _ := netip.ParseAddr(site.Hostname())
	if s.config.LANURL != nil && (site.Hostname() == "localhost" || addr.IsLoopback() || addr.IsUnspecified()) {
		return s.config.LANURL
	}
	return site
}
