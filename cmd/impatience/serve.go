package main

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"time"

	"github.com/impatience-race/impatience/internal/app"
)

const shutdownTimeout = 5 * time.Second

func runServe(ctx context.Context, args []string, std streams) error {
	o, err := parseOptions(args, std)
	if err != nil {
		return err
	}
	log := o.logger(std.err)
	err = serve(ctx, o, log, std.out)
	if err != nil && o.logFormat == "json" {
		// A collector of JSON may drop any other line, and this one matters most.
		log.Error("cannot serve", "error", err)
		return loggedError{err}
	}
	return err
}

// serve serves until ctx ends, then tells its clients to reconnect.
func serve(ctx context.Context, o options, log *slog.Logger, out io.Writer) (err error) {
	listener, err := listen(ctx, "--addr", o.addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	st, storeName, err := openStore(ctx, o, log)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, st.Close()) }()
	stopBackups, err := offerBackups(ctx, o, st, log)
	if err != nil {
		return err
	}
	defer stopBackups()

	addr := listener.Addr().(*net.TCPAddr)
	o.server.Log, o.server.LANURL = log, lanURL(o.https.scheme(), addr)
	if o.https.domain != "" && o.server.PublicURL == nil {
		o.server.PublicURL = httpsURL(o.https.domain, strconv.Itoa(addr.Port))
	}
	node := app.Start(st, o.server)
	defer node.Close()
	stopSchedule, err := scheduleBackups(ctx, o.backupDir, node.Backups, st)
	if err != nil {
		return err
	}
	defer stopSchedule()
	own := ownURL(o.https, addr)
	siteURL := own
	if o.server.PublicURL != nil {
		siteURL = o.server.PublicURL.String()
	}
	defer offerLinks(ctx, o, node.Moderation, siteURL, log)()
	failed := make(chan error, 3) // one for each listener
	if o.metricsAddr != "" {
		private, err := listen(ctx, "--metrics-addr", o.metricsAddr)
		if err != nil {
			return err
		}
		metrics := newHTTPServer(withProfiles(node.Metrics()), log)
		defer metrics.Close()
		go func() { failed <- metrics.Serve(private) }()
		log.Info("serving metrics", "url", "http://"+private.Addr().String()+"/metrics")
	}
	site := newHTTPServer(node, log)
	stopSite, err := serveSite(ctx, o, node, site, listener, failed)
	if err != nil {
		return err
	}
	defer stopSite()
	if ctx.Err() != nil { // while waiting for a certificate
		return site.Close()
	}
	if o.logFormat == "json" { // a person has the greeting instead
		log.Info("serving", "version", version(), "addr", addr.String(), "store", st.String())
	}
	greet(out, own, addr, storeName, firstRunLink(ctx, node.Moderation, siteURL, log), o.server)

	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	log.Info("shutting down; races resume on any node, or on this one when it is back")
	node.Drain()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	if site.Shutdown(ctx) != nil {
		return site.Close()
	}
	return nil
}

func newHTTPServer(h http.Handler, log *slog.Logger) *http.Server {
	return &http.Server{
		Handler:           h,
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
}
