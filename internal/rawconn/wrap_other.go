//go:build !linux

package rawconn

import "net"

// Wrap returns conn as it is.
func Wrap(conn net.Conn) net.Conn { return conn }

// TryWrite writes nothing.
func TryWrite(net.Conn, []byte) int { return 0 }
