package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"strconv"
	"syscall"
)

// wsaeaddrinuse is what Windows returns for a busy port, and does not match its syscall.EADDRINUSE.
const wsaeaddrinuse = syscall.Errno(10048)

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
