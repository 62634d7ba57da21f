package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"strconv"
	"strings"
	"syscall"
)

// wsaeaddrinuse is what Windows returns for a busy port, and does not match its syscall.EADDRINUSE.
const wsaeaddrinuse = syscall.Errno(10048)

// listeners are a server's ports. Those that its flags leave out are nil.
type listeners struct {
	site, redirect, metrics net.Listener
	failed                  chan error // takes the error that ends the serving of each
}

// openListeners opens every port at once, so that a busy one is reported before anything has started.
func openListeners(ctx context.Context, o options) (*listeners, error) {
	l := &listeners{failed: make(chan error, 3)}
	var err error
	l.site, err = listen(ctx, "--addr", o.addr)
	if err == nil && o.https.httpAddr != "" {
		l.redirect, err = l.listenAgain(ctx, "--http-addr", o.https.httpAddr)
	}
	if err == nil && o.metricsAddr != "" {
		l.metrics, err = l.listenAgain(ctx, "--metrics-addr", o.metricsAddr)
	}
	if err != nil {
		l.close()
		return nil, err
	}
	return l, nil
}

// listenAgain is listen for a further port. It does not blame another program for a port that l has.
func (l *listeners) listenAgain(ctx context.Context, flagName, addr string) (net.Listener, error) {
	listener, err := listen(ctx, flagName, addr)
	if err == nil {
		return listener, nil
	}
	for other, open := range map[string]net.Listener{"--addr": l.site, "--http-addr": l.redirect} {
		if open != nil && strings.HasSuffix(addr, ":"+strconv.Itoa(open.Addr().(*net.TCPAddr).Port)) {
			return nil, usageErrorf("%s is %s, but %s has that port; give each its own", flagName, addr, other)
		}
	}
	return nil, err
}

func (l *listeners) siteAddr() *net.TCPAddr { return l.site.Addr().(*net.TCPAddr) }

func (l *listeners) close() {
	for _, listener := range []net.Listener{l.site, l.redirect, l.metrics} {
		if listener != nil {
			_ = listener.Close() // its server may have closed it already
		}
	}
}

// listen opens the address that the named flag gave.
func listen(ctx context.Context, flagName, addr string) (net.Listener, error) {
	_, port, splitErr := net.SplitHostPort(addr)
	if _, err := strconv.ParseUint(port, 10, 16); splitErr != nil || err != nil {
		return nil, usageErrorf("%s must be HOST:PORT with a port up to 65535, such as 127.0.0.1:8080, not %q", flagName, addr)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if err != nil {
		return nil, explainListen(flagName, addr, err)
	}
	return listener, nil
}

func explainListen(flagName, addr string, err error) error {
	switch {
	case errors.Is(err, syscall.EADDRINUSE), errors.Is(err, wsaeaddrinuse):
		return fmt.Errorf("%s is in use; stop the program that has it, or choose another port with %s", addr, flagName)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%w\nChoose a port from 1024 up with %s, or on Linux let the program use lower ones: "+
			"sudo setcap cap_net_bind_service=+ep on its file, or AmbientCapabilities=CAP_NET_BIND_SERVICE under systemd", err, flagName)
	default:
		return fmt.Errorf("%w\nGive %s an address of this machine, or 0.0.0.0 for all of them", err, flagName)
	}
}
