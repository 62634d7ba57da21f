package main

import (
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"slices"
	"strconv"

	"github.com/impatience-race/impatience/internal/app"
)

// greet tells whoever started the server where they and their friends can reach it.
// adminLink is empty once the site has a moderator.
func greet(w io.Writer, own string, addr *net.TCPAddr, storeName, adminLink string, c app.Config) {
	fmt.Fprintf(w, "Impatience is running at %s\n  Store:   %s\n", own, storeName)
	if adminLink != "" {
		fmt.Fprintf(w, "  Admin:   %s makes you the first moderator (%s)\n", adminLink, linkTerms)
	}
	greetPrivate(w, c.JoinCode)
	switch {
	case c.PublicURL != nil:
		fmt.Fprintf(w, "  Friends: %s\n", c.PublicURL)
	case c.LANURL != nil:
		fmt.Fprintf(w, "  Friends: %s on this network\n", c.LANURL)
	case !addr.IP.IsLoopback():
		fmt.Fprintln(w, "  Friends: invites name whatever address you open the site at; set --public-url to choose one")
	default:
		fmt.Fprintf(w, "  Friends: only this computer can connect; add --addr 0.0.0.0:%d to let your network in\n", addr.Port)
	}
}

// siteURL returns where a moderator's link leads.
func (o options) siteURL(addr *net.TCPAddr) string {
	if o.server.PublicURL != nil {
		return o.server.PublicURL.String()
	}
	return ownURL(o.https, addr)
}

// ownURL returns where this machine can reach addr.
func ownURL(h httpsOptions, addr *net.TCPAddr) string {
	if h.domain != "" {
		return h.domainURL(strconv.Itoa(addr.Port))
	}
	local := *addr
	if local.IP.IsUnspecified() {
		local.IP = net.IPv4(127, 0, 0, 1)
	}
	return h.scheme() + "://" + local.String()
}

// lanURL returns where the local network can reach addr, or nil if it cannot.
func lanURL(scheme string, addr *net.TCPAddr) *url.URL {
	ip := addr.IP
	if ip.IsUnspecified() && !inContainer() {
		ip = lanIP()
	}
	if ip == nil || ip.IsLoopback() || ip.IsUnspecified() {
		return nil
	}
	return &url.URL{Scheme: scheme, Host: net.JoinHostPort(ip.String(), strconv.Itoa(addr.Port))}
}

// containerMarks are the files that Docker and Podman put in a container.
var containerMarks = []string{"/.dockerenv", "/run/.containerenv"}

// inContainer reports whether this machine's addresses are likely to be those of a
// bridge, which no friend can reach.
func inContainer() bool {
	return slices.ContainsFunc(containerMarks, func(path string) bool {
		_, err := os.Stat(path)
		return err == nil
	})
}

// lanIP returns the private IPv4 address of the first interface that is running.
func lanIP() net.IP {
	interfaces, _ := net.Interfaces() // with none to be had, there is no address to offer
	for _, iface := range interfaces {
		addrs, _ := iface.Addrs()
		for _, addr := range addrs {
			if n, ok := addr.(*net.IPNet); ok && n.IP.To4() != nil && n.IP.IsPrivate() && iface.Flags&net.FlagRunning != 0 {
				return n.IP
			}
		}
	}
	return nil
}
