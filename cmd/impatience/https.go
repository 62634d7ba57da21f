package main

import (
	"bytes"
	"context"
	"crypto/x509"
	"fmt"
	"log"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"sync"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/impatience-race/impatience/internal/app"
	"github.com/impatience-race/impatience/internal/rawconn"
	"github.com/impatience-race/impatience/internal/server/certs"
)

// serveSite starts site, with TLS if o asks for it. It returns once
// browsers can connect or ctx has ended, which for a new domain may be a long time.
func serveSite(ctx context.Context, o options, node *app.App, site *http.Server, ports *listeners) (stop func(), err error) {
	if !o.https.enabled() {
		go func() { ports.failed <- site.Serve(ports.site) }()
		return func() {}, nil
	}
	addr := ports.siteAddr()
	source, err := openCertificate(o.https, addr, node)
	if err != nil {
		return nil, err
	}
	plain := newHTTPServer(source.AnswerChallenges(redirectToHTTPS(o.server.PublicURL, addr.Port)), node.Telemetry.Log)
	if ports.redirect != nil {
		go func() { ports.failed <- plain.Serve(ports.redirect) }()
	}
	site.TLSConfig, site.ErrorLog = source.TLSConfig(), log.New(tlsErrorLog{node.Telemetry.Log}, "", 0)
	go func() { ports.failed <- site.ServeTLS(rawconn.NewListener(ports.site), "", "") }()
	node.Telemetry.Registry.MustRegister(expiryMetric(source))

	ctx, cancel := context.WithCancel(ctx)
	var upkeep sync.WaitGroup
	upkeep.Go(func() { source.Run(ctx) })
	select {
	case <-source.Ready():
		warnOfOtherName(source.Leaf(), o.siteURL(addr), node.Telemetry.Log)
	case <-ctx.Done():
	}
	return func() {
		cancel()
		upkeep.Wait()
		_ = plain.Close() // nothing is lost with a redirect
	}, nil
}

func openCertificate(h httpsOptions, addr *net.TCPAddr, node *app.App) (certs.Source, error) {
	if h.domain != "" {
		return certs.NewDomain(certs.DomainConfig{Name: h.domain, Directory: h.directory, Addr: addr, Store: node.Store, Log: node.Telemetry.Log}), nil
	}
	files, err := certs.OpenFiles(h.certFile, h.keyFile, node.Telemetry.Log)
	if err != nil {
		return nil, fmt.Errorf("%w\nGive --tls-cert the certificate chain and --tls-key its key, as PEM files with no passphrase that this user can read", err)
	}
	return files, nil
}

// warnOfOtherName warns if cert is not for site. That is no error, since a proxy in front may have a certificate that is.
func warnOfOtherName(cert *x509.Certificate, site string, log *slog.Logger) {
	u, err := url.Parse(site)
	if err == nil && cert.VerifyHostname(u.Hostname()) != nil {
		log.Warn("the certificate is not for the site's address, so browsers may refuse its links; give --public-url one of the certificate's names",
			"address", site, "names", cert.DNSNames)
	}
}

// redirectToHTTPS sends a request to the same path at public, or with none at the port that has TLS.
func redirectToHTTPS(public *url.URL, port int) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		to := httpsURL((&url.URL{Host: r.Host}).Hostname(), strconv.Itoa(port))
		if public != nil && public.Scheme == "https" {
			to.Host = public.Host
		}
		to.Path, to.RawPath, to.RawQuery = r.URL.Path, r.URL.RawPath, r.URL.RawQuery
		http.Redirect(w, r, to.String(), http.StatusPermanentRedirect)
	})
}

func expiryMetric(source certs.Source) prometheus.Collector {
	return prometheus.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "impatience_certificate_expiry_timestamp_seconds",
		Help: "When the certificate that this node serves expires, as Unix time. 0 while it has none.",
	}, func() float64 { return float64(max(source.Expiry().Unix(), 0)) })
}

// tlsErrorLog takes an HTTP server's errors. Failed handshakes are for debugging only,
// since scanners cause them all day on any public port.
type tlsErrorLog struct{ log *slog.Logger }

func (l tlsErrorLog) Write(line []byte) (int, error) {
	level := slog.LevelWarn
	if bytes.HasPrefix(line, []byte("http: TLS handshake error")) {
		level = slog.LevelDebug
	}
	l.log.Log(context.Background(), level, string(bytes.TrimSpace(line)))
	return len(line), nil
}
