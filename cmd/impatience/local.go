package main

import (
	"crypto/tls"
	"flag"
	"fmt"
	"net"
	"net/http"
	"net/netip"
)

// addLocalFlags adds the flags of serve that say how to reach the server on this machine.
func (h *httpsOptions) addLocalFlags(flags *flag.FlagSet) {
	flags.String("addr", defaultAddr(), "the server on this machine listens on `HOST:PORT`")
	flags.Func("domain", "it serves HTTPS for `NAME`, by default on :443", h.setDomain)
	flags.StringVar(&h.certFile, "tls-cert", "", "it serves HTTPS with the certificate in `FILE`")
}

// localServer is how a command reaches the server on its machine.
type localServer struct {
	url       string
	domainURL string // where others reach it, if it has a domain
	transport *http.Transport
}

func (h httpsOptions) localServer(flags *flag.FlagSet) (localServer, error) {
	host, port, err := net.SplitHostPort(h.listenAddr(flags))
	if err != nil {
		return localServer{}, usageError{err}
	}
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	ip, _ := netip.ParseAddr(host)
	// Nobody can stand in the middle of loopback, and a command must work there
	// whoever issued the certificate, and after it has expired.
	config := &tls.Config{ServerName: h.domain, InsecureSkipVerify: ip.IsLoopback() || host == "localhost"}
	return localServer{
		url:       h.scheme() + "://" + net.JoinHostPort(host, port),
		domainURL: h.domainURL(port),
		transport: &http.Transport{TLSClientConfig: config, DisableKeepAlives: true},
	}, nil
}

const noAnswerAdvice = "Give this command the server's --addr, and its --domain or --tls-cert. A domain's server answers once it has a certificate"

// unexpectedStatus describes an answer that is not the server's usual one.
func unexpectedStatus(url string, resp *http.Response) error {
	if resp.StatusCode == http.StatusBadRequest && resp.TLS == nil {
		return fmt.Errorf("%s answered %s\nIf it serves HTTPS, give this command its --domain or --tls-cert too", url, resp.Status)
	}
	return fmt.Errorf("%s answered %s, but not as a running site does\nCheck the address: its port, and its path if the site has one", url, resp.Status)
}
