package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/impatience-race/impatience/internal/server"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/boltstore"
	"github.com/impatience-race/impatience/internal/store/redisstore"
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

// serve serves until ctx ends, then sends its clients on their way.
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
	o.server.Log, o.server.LANURL = log, lanURL(addr)
	node := server.New(st, o.server)
	defer node.Close()
	failed := make(chan error, 2)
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
	go func() { failed <- site.Serve(listener) }()
	if o.logFormat == "json" { // a person has the greeting instead
		log.Info("serving", "version", version(), "addr", addr.String(), "store", st.String())
	}
	greet(out, addr, storeName, o.server)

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

// openStore opens Redis if one is configured and otherwise the embedded store,
// and describes which. A Redis that cannot be used is an error: falling back
// would split players between two stores.
func openStore(ctx context.Context, o options, log *slog.Logger) (store.Portable, string, error) {
	if o.redis != "" {
		st, err := redisstore.Open(ctx, o.redis, log)
		if err != nil {
			return nil, "", fmt.Errorf("%w\nCheck that Redis is running, and its URL in --redis, IMPATIENCE_REDIS or REDIS_URL. With none set, the embedded store is used", err)
		}
		return st, "Redis at " + st.String(), nil
	}
	st, err := boltstore.Open(o.data)
	if err != nil {
		return nil, "", fmt.Errorf("%w\nThe folder is set by --data or IMPATIENCE_DATA", err)
	}
	return st, "embedded, in " + st.String() + " (use --redis to run several nodes)", nil
}

func greet(w io.Writer, addr *net.TCPAddr, storeName string, c server.Config) {
	local := *addr
	if local.IP.IsUnspecified() {
		local.IP = net.IPv4(127, 0, 0, 1)
	}
	fmt.Fprintf(w, "Impatience is running at http://%s\n  Store:   %s\n", &local, storeName)
	switch {
	case c.PublicURL != nil:
		fmt.Fprintf(w, "  Friends: %s\n", c.PublicURL)
	case c.LANURL != nil:
		fmt.Fprintf(w, "  Friends: %s on this network\n", c.LANURL)
	case addr.IP.IsLoopback():
		fmt.Fprintf(w, "  Friends: only this computer can connect; add --addr 0.0.0.0:%d to let your network in\n", addr.Port)
	}
}

// lanURL returns where the local network can reach addr, or nil if it cannot.
func lanURL(addr *net.TCPAddr) *url.URL {
	ip := addr.IP
	if ip.IsUnspecified() {
		ip = lanIP()
	}
	if ip == nil || ip.IsLoopback() {
		return nil
	}
	return &url.URL{Scheme: "http", Host: net.JoinHostPort(ip.String(), strconv.Itoa(addr.Port))}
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
