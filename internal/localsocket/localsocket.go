// Package localsocket lets a command reach the server that holds an embedded store, which no
// other process can open. Each socket has a folder of its own that only the server's user can
// enter, which keeps it private from the moment that it is made.
package localsocket

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"sync"
	"time"
)

const (
	socketName = "socket"
	// maxAddress is the longest path of a socket that every system takes.
	maxAddress = 103
)

// Serve calls answer with each connection to a socket in folder, and then closes it, until stop
// is called. The caller must hold the store, which makes any socket already there a stale one.
func Serve(ctx context.Context, folder string, answer func(context.Context, net.Conn)) (stop func(), err error) {
	listener, err := listen(ctx, folder)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	running.Go(func() {
		for {
			switch conn, err := listener.Accept(); {
			case err == nil:
				running.Go(func() {
					defer conn.Close()
					defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
					answer(ctx, conn)
				})
			case errors.Is(err, net.ErrClosed):
				return
			default:
				time.Sleep(100 * time.Millisecond) // out of descriptors, for now
			}
		}
	})
	return func() {
		cancel()
		_ = listener.Close()
		running.Wait()
		_ = os.Remove(filepath.Join(folder, socketName))
		_ = os.Remove(folder)
	}, nil
}

func listen(ctx context.Context, folder string) (listener net.Listener, err error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	if err := os.Chmod(folder, 0o700); err != nil {
		return nil, err
	}
	if err := os.Remove(filepath.Join(folder, socketName)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	address, release, err := socketAddress(folder)
	if err != nil {
		return nil, err
	}
	defer release()
	if listener, err = new(net.ListenConfig).Listen(ctx, "unix", address); err != nil {
		return nil, err
	}
	listener.(*net.UnixListener).SetUnlinkOnClose(false) // by then the address may lead elsewhere
	return listener, nil
}

// Dial connects to the socket in folder.
func Dial(ctx context.Context, folder string) (net.Conn, error) {
	address, release, err := socketAddress(folder)
	if err != nil {
		return nil, err
	}
	defer release()
	return new(net.Dialer).DialContext(ctx, "unix", address)
}

// socketAddress returns a path to the socket in folder that is short enough to
// be an address. It is valid until release is called.
func socketAddress(folder string) (address string, release func(), err error) {
	// An absolute path cannot begin with the @ that means an abstract socket.
	if folder, err = filepath.Abs(folder); err != nil {
		return "", nil, err
	}
	address = filepath.Join(folder, socketName)
	if len(address) <= maxAddress {
		return address, func() {}, nil
	}
	alias, release, err := aliasByDescriptor(folder)
	if err != nil {
		alias, release, err = aliasByLink(folder)
	}
	if err != nil {
		return "", nil, fmt.Errorf("%s is too long a path for a socket: %w", address, err)
	}
	return filepath.Join(alias, socketName), release, nil
}

// aliasByDescriptor works on Linux, where a container may have no temporary folder.
func aliasByDescriptor(folder string) (alias string, release func(), err error) {
	f, err := os.Open(folder)
	if err != nil {
		return "", nil, err
	}
	alias = fmt.Sprintf("/proc/self/fd/%d", f.Fd())
	if _, err := os.Stat(alias); err != nil {
		return "", nil, errors.Join(err, f.Close())
	}
	return alias, func() { _ = f.Close() }, nil
}

func aliasByLink(folder string) (alias string, release func(), err error) {
	temp, err := os.MkdirTemp("", "imp")
	if err != nil {
		return "", nil, err
	}
	alias = filepath.Join(temp, "d")
	if err := os.Symlink(folder, alias); err != nil {
		return "", nil, errors.Join(err, os.Remove(temp))
	}
	return alias, func() { _ = errors.Join(os.Remove(alias), os.Remove(temp)) }, nil
}
