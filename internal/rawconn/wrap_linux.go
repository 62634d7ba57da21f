package rawconn

import (
	"io"
	"net"
	"os"
	"syscall"
	"unsafe"
)

// Wrap returns a connection that behaves as conn does, given at most one Read and
// one Write at a time. Anything but plain TCP is returned as it is.
func Wrap(conn net.Conn) net.Conn {
	tcp, ok := conn.(*net.TCPConn)
	if !ok {
		return conn
	}
	raw, err := tcp.SyscallConn()
	if err != nil {
		return conn
	}
	c := &rawConn{Conn: conn, raw: raw, in: call{trap: syscall.SYS_READ}, out: call{trap: syscall.SYS_WRITE}}
	c.in.try, c.out.try, c.tryOnce = c.in.attempt, c.out.attempt, func(fd uintptr) { c.out.attempt(fd) }
	return c
}

type rawConn struct {
	net.Conn
	raw     syscall.RawConn
	in, out call
	tryOnce func(fd uintptr)
}

// tryWrite writes as much of p as fits without blocking, and returns how much that
// was. It writes nothing unless conn came from [Wrap]. On an error it returns 0, and
// the caller's Write of the remainder reports the error.
func tryWrite(conn net.Conn, p []byte) int {
	c, ok := conn.(*rawConn)
	if !ok || len(p) == 0 {
		return 0
	}
	c.out.buffer = p
	err := c.raw.Control(c.tryOnce)
	c.out.buffer = nil
	if err != nil || c.out.errno != 0 {
		return 0
	}
	return int(c.out.n)
}

// call is a read or write system call in progress.
type call struct {
	trap uintptr               // the number of the system call
	try  func(fd uintptr) bool // attempt, bound once so that a call allocates nothing

	buffer []byte // not empty
	n      uintptr
	errno  syscall.Errno
}

// attempt makes the call. It returns false if the socket is not ready, so that Go's poller waits until it is.
func (c *call) attempt(fd uintptr) bool {
	for c.errno = syscall.EINTR; c.errno == syscall.EINTR; {
		c.n, _, c.errno = syscall.RawSyscall(c.trap, fd, uintptr(unsafe.Pointer(&c.buffer[0])), uintptr(len(c.buffer)))
	}
	return c.errno != syscall.EAGAIN
}

// result returns the call's result, or waitErr if waiting for the socket failed.
func (c *call) result(op string, waitErr error) (int, error) {
	c.buffer = nil
	switch {
	case waitErr != nil:
		return 0, waitErr
	case c.errno != 0:
		return 0, &net.OpError{Op: op, Net: "tcp", Err: os.NewSyscallError(op, c.errno)}
	default:
		return int(c.n), nil
	}
}

func (c *rawConn) Read(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	c.in.buffer = p
	n, err := c.in.result("read", c.raw.Read(c.in.try))
	if n == 0 && err == nil {
		return 0, io.EOF
	}
	return n, err
}

func (c *rawConn) Write(p []byte) (written int, _ error) {
	for written < len(p) {
		c.out.buffer = p[written:]
		n, err := c.out.result("write", c.raw.Write(c.out.try))
		if err != nil {
			return written, err
		}
		written += n
	}
	return written, nil
}
