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
	"github.com/impatience-race/impatience/internal/backup"
	"github.com/impatience-race/impatience/internal/server/joincode"
)

const shutdownTimeout = 5 * time.Second

func runServe(ctx context.Context, args []string, std streams) error {
	o, err := parseOptions(args, std)
	if err != nil {
		return err
	}
	log := o.logger(std.err)
	if len(o.misspelt) > 0 {
		log.Warn("ignoring variables that match no flag of serve; check their spelling against impatience --help", "names", o.misspelt)
	}
	if o.dataIgnored {
		log.Warn("ignoring --data, because a Redis is set by --redis, IMPATIENCE_REDIS or REDIS_URL")
	}
	err = serve(ctx, o, log, std.out)
	if err != nil && o.logFormat == "json" {
		// A collector of JSON may drop any other line, and this one matters most.
		log.Error("cannot serve", "error", err)
		return loggedError{err}
	}
	return err
}

// serve starts the parts of a node in order, and serves until ctx ends or a listener fails.
func serve(ctx context.Context, o options, log *slog.Logger, out io.Writer) (err error) {
	ports, err := openListeners(ctx, o)
	if err != nil {
		return err
	}
	defer ports.close()

	st, storeName, err := openStore(ctx, o, log)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, st.Close()) }()
	if err := backup.CheckComplete(ctx, st); err != nil {
		return err
	}

	if o.server.JoinCode == "" && joincode.WasUsed(ctx, st) {
		log.Warn("this site has had a join code, but none is set, so anyone can join; to keep it private, set --join-code")
	}

	addr := ports.siteAddr()
	o.server = o.nodeConfig(addr, log)
	node := app.Start(st, o.server)
	defer node.Close()

	stopBackups, err := scheduleBackups(ctx, o.backupDir, node.Backups, st)
	if err != nil {
		return err
	}
	defer stopBackups()
	stopExports := offerExports(ctx, o, st, log)
	defer stopExports()
	stopLinks := offerLinks(ctx, o, node.Moderation, o.siteURL(addr), log)
	defer stopLinks()
	stopMetrics := serveMetrics(node, ports)
	defer stopMetrics()

	site := newHTTPServer(node, log)
	stopSite, err := serveSite(ctx, o, node, site, ports)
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
	adminLink := firstRunLink(ctx, node.Moderation, o.siteURL(addr), log)
	greet(out, ownURL(o.https, addr), addr, storeName, adminLink, o.server)

	select {
	case err := <-ports.failed:
		return err
	case <-ctx.Done():
		return shutDown(ctx, node, site)
	}
}

// nodeConfig completes the node's settings with those that depend on the port that it got.
func (o options) nodeConfig(addr *net.TCPAddr, log *slog.Logger) app.Config {
	c := o.server
	c.Log, c.LANURL = log, lanURL(o.https.scheme(), addr)
	if o.https.domain != "" && c.PublicURL == nil {
		c.PublicURL = httpsURL(o.https.domain, strconv.Itoa(addr.Port))
	}
	return c
}

// shutDown tells the node's clients to reconnect, and lets requests under way finish.
func shutDown(ctx context.Context, node *app.App, site *http.Server) error {
	node.Telemetry.Log.Info("shutting down; races resume on any node, or on this one when it is back")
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
