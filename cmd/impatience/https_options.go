package main

import (
	"cmp"
	"errors"
	"flag"
	"net"
	"net/url"
	"strings"

	"github.com/impatience-race/impatience/internal/server/certs"
)

// off is the --http-addr that opens no port. An empty variable counts as unset, so it could not say that.
const off = "off"

// httpsOptions say whether and how the server speaks HTTPS itself.
type httpsOptions struct {
	domain, directory string
	certFile, keyFile string
	httpAddr          string
}

func (h *httpsOptions) addFlags(flags *flag.FlagSet) {
	flags.Func("domain", "serve HTTPS for `NAME` on :443, with a certificate from Let's Encrypt, whose terms this accepts", h.setDomain)
	flags.Func("acme-directory", "get the domain's certificate from the authority at `URL` instead", h.setDirectory)
	flags.StringVar(&h.certFile, "tls-cert", "", "serve HTTPS with the certificate chain in the PEM `FILE`, reloaded when it changes")
	flags.StringVar(&h.keyFile, "tls-key", "", "the certificate's private key is in the PEM `FILE`")
	flags.StringVar(&h.httpAddr, "http-addr", "", "redirect HTTP on `HOST:PORT` to HTTPS; :80 with --domain, unless this is off")
}

func (h *httpsOptions) setDomain(text string) (err error) {
	h.domain, err = certs.ParseDomain(text)
	return err
}

func (h *httpsOptions) setDirectory(text string) error {
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil || u.Scheme != "https" || u.Host == "" || u.User != nil {
		return errors.New("want the https URL of an ACME directory, such as https://ca.example.org/directory")
	}
	h.directory = u.String()
	return nil
}

func (h httpsOptions) enabled() bool { return h.domain != "" || h.certFile != "" }

func (h httpsOptions) scheme() string {
	if h.enabled() {
		return "https"
	}
	return "http"
}

// listenAddr returns the value of --addr, whose default a domain changes.
func (h httpsOptions) listenAddr(flags *flag.FlagSet) string {
	if h.domain != "" && !isSet(flags, "addr") {
		return ":443"
	}
	return flags.Lookup("addr").Value.String()
}

// domainURL returns the address of a site that listens on port, or "" if it has no domain.
func (h httpsOptions) domainURL(port string) string {
	if h.domain == "" {
		return ""
	}
	return httpsURL(h.domain, port).String()
}

func httpsURL(host string, port string) *url.URL {
	return &url.URL{Scheme: "https", Host: strings.TrimSuffix(net.JoinHostPort(host, port), ":443")}
}

// completeHTTPS fills in what a domain implies, and refuses flags that contradict each other.
func (o *options) completeHTTPS(flags *flag.FlagSet) error {
	h := &o.https
	o.addr = h.listenAddr(flags)
	if h.domain != "" {
		h.httpAddr = cmp.Or(h.httpAddr, ":80")
	}
	if h.httpAddr == off {
		h.httpAddr = ""
	}
	switch public := o.server.PublicURL; {
	case (h.certFile == "") != (h.keyFile == ""):
		return usageErrorf("--tls-cert and --tls-key go together; if one file holds both, give it to each")
	case h.domain != "" && h.certFile != "":
		return usageErrorf("--domain gets a certificate and --tls-cert brings one, so choose one; with your own, --public-url names the site")
	case h.domain == "" && h.directory != "":
		return usageErrorf("--acme-directory needs --domain, the name to get a certificate for")
	case !h.enabled() && h.httpAddr != "":
		return usageErrorf("--http-addr redirects to HTTPS, so it needs --domain or --tls-cert; for plain HTTP use --addr")
	case h.domain != "" && h.directory == "" && !certs.IsPublic(h.domain):
		return usageErrorf("%s is not a name on the internet, so Let's Encrypt cannot certify it; "+
			"name a private authority with --acme-directory, or use --tls-cert", h.domain)
	case h.enabled() && public != nil && public.Scheme != "https":
		return usageErrorf("the site is served over HTTPS, so --public-url must begin with https://, or can be left out")
	}
	return nil
}
