package main

import (
	"bytes"
	"context"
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

// serveSite starts site on listener, with TLS if o asks for it. It returns once
// browsers can connect or ctx has ended, which for a new domain may be a long time.
func serveSite(ctx context.Context, o options, node *app.App, site *http.Server, listener net.Listener, failed chan<- error) (stop func(), err error) {
	if !o.https.enabled() {
		go func() { failed <- site.Serve(listener) }()
		return func() {}, nil
	}
	addr := listener.Addr().(*net.TCPAddr)
	source, err := openCertificate(o.https, addr, node)
	if err != nil {
		return nil, err
	}
	plain := newHTTPServer(source.AnswerChallenges(redirectToHTTPS(o.server.PublicURL, addr.Port)), node.Telemetry.Log)
	if o.https.httpAddr != "" {
		plainListener, err := listen(ctx, "--http-addr", o.https.httpAddr)
		if err != nil {
			return nil, err
		}
		go func() { failed <- plain.Serve(plainListener) }()
	}
	site.TLSConfig, site.ErrorLog = source.TLSConfig(), log.New(tlsErrorLog{node.Telemetry.Log}, "", 0)
	go func() { failed <- site.ServeTLS(rawconn.NewListener(listener), "", "") }()
	node.Telemetry.Registry.MustRegister(expiryMetric(source))

	ctx, cancel := context.WithCancel(ctx)
	var upkeep sync.WaitGroup
	upkeep.Go(func() { source.Run(ctx) })
	select {
	case <-source.Ready():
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
