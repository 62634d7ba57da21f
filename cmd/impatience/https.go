package main

import (
	"context"
	"fmt"
	"net"
	"net/http"

	"github.com/impatience-race/impatience/internal/rawconn"
	"github.com/impatience-race/impatience/internal/server/certs"
	"github.com/impatience-race/impatience/internal/telemetry"
)

// serveSite starts site on listener, with TLS if o asks for it.
func serveSite(ctx context.Context, o options, site *http.Server, listener net.Listener, t *telemetry.Telemetry, failed chan<- error) (stop func(), err error) {
	if !o.https.enabled() {
		go func() { failed <- site.Serve(listener) }()
		return func() {}, nil
	}
	files, err := certs.OpenFiles(o.https.certFile, o.https.keyFile, t.Log)
	if err != nil {
		return nil, fmt.Errorf("%w\nGive --tls-cert the certificate chain and --tls-key its key, as PEM files with no passphrase that this user can read", err)
	}
	ctx, stop = context.WithCancel(ctx)
	go files.Run(ctx)
	site.TLSConfig = files.TLSConfig()
	go func() { failed <- site.ServeTLS(rawconn.NewListener(listener), "", "") }()
	return stop, nil
}
