//go:build !linux

package rawconn

import "net"

// Wrap returns conn as it is.
func Wrap(conn net.Conn) net.Conn { return conn }

// tryWrite writes nothing.
func tryWrite(net.Conn, []byte) int { return 0 }
