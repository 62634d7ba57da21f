package socket

import (
	"io"
	"net"
	"os"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// poller reads sockets through its own epoll instance, and uses Go's network poller
// to wait for that instance. No system call here blocks, so those made for each
// message are raw, for the reason that package rawconn gives.
type poller struct {
	lock  sync.Locker
	conns map[int32]*Conn // by descriptor

	epoll int
	file  *os.File // owns epoll
	raw   syscall.RawConn
	// timer is a timerfd, because Go's own timers are up to a millisecond late on an idle process.
	timer int
	armed time.Time

	events [128]unix.EpollEvent
	ready  int
	buf    [64 << 10]byte
}

func newPoller(lock sync.Locker) (*poller, error) {
	timer, err := unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("timerfd_create", err)
	}
	epoll, err := unix.EpollCreate1(unix.EPOLL_CLOEXEC)
	if err != nil {
		_ = unix.Close(timer)
		return nil, os.NewSyscallError("epoll_create1", err)
	}
	p := &poller{lock: lock, conns: map[int32]*Conn{}, epoll: epoll, timer: timer}
	_ = unix.SetNonblock(p.epoll, true) // cannot fail on an open descriptor
	p.file = os.NewFile(uintptr(p.epoll), "epoll")
	p.raw, err = p.file.SyscallConn()
	if err == nil {
		err = p.watch(p.timer)
	}
	if err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

func (p *poller) watch(fd int) error {
	return unix.EpollCtl(p.epoll, unix.EPOLL_CTL_ADD, fd, &unix.EpollEvent{Events: unix.EPOLLIN, Fd: int32(fd)})
}

// adopt moves a plain TCP connection from Go's poller to this one, and reports whether it could.
func (p *poller) adopt(c *Conn, stream net.Conn) bool {
	tcp, ok := stream.(*net.TCPConn)
	if !ok {
		return false
	}
	raw, err := tcp.SyscallConn()
	if err != nil {
		return false
	}
	var fd int
	var dupErr error
	err = raw.Control(func(own uintptr) { fd, dupErr = unix.FcntlInt(own, unix.F_DUPFD_CLOEXEC, 0) })
	if err != nil || dupErr != nil {
		return false
	}
	if err := p.watch(fd); err != nil {
		_ = unix.Close(fd)
		return false
	}
	_ = tcp.SetLinger(0) // a reset frees the port at once, for the next run
	_ = tcp.Close()
	p.conns[int32(fd)], c.transport = c, polledTransport{p, fd}
	return true
}

func (p *poller) wait(until time.Time) {
	if left := time.Until(until); left <= 0 {
		p.poll(0)
	} else {
		if !until.Equal(p.armed) {
			p.armed = until
			spec := unix.ItimerSpec{Value: unix.NsecToTimespec(int64(left))}
			_, _, _ = unix.RawSyscall6(unix.SYS_TIMERFD_SETTIME, uintptr(p.timer), 0, uintptr(unsafe.Pointer(&spec)), 0, 0, 0)
		}
		_ = p.raw.Read(p.poll) // it fails only once the poller is closed
	}

	p.lock.Lock()
	defer p.lock.Unlock()
	for _, event := range p.events[:p.ready] {
		if c := p.conns[event.Fd]; c != nil {
			p.read(c, event.Fd)
		}
	}
}

// poll collects the events that are ready, and reports whether there are any.
func (p *poller) poll(uintptr) bool {
	n, _, errno := unix.RawSyscall6(unix.SYS_EPOLL_PWAIT, uintptr(p.epoll), uintptr(unsafe.Pointer(&p.events)), uintptr(len(p.events)), 0, 0, 0)
	p.ready = int(n)
	if errno != 0 {
		p.ready = 0
	}
	return n != 0
}

func (p *poller) read(c *Conn, fd int32) {
	n, _, errno := unix.RawSyscall6(unix.SYS_RECVFROM, uintptr(fd), uintptr(unsafe.Pointer(&p.buf)), uintptr(len(p.buf)), 0, 0, 0)
	switch {
	case errno == unix.EAGAIN || errno == unix.EINTR:
	case errno != 0:
		c.fail(errno)
	case n == 0:
		c.fail(io.EOF)
	default:
		c.receive(p.buf[:n])
	}
}

func (p *poller) close() {
	_, _ = p.file.Close(), unix.Close(p.timer)
}

// polledTransport is a transport that a poller reads.
type polledTransport struct {
	poller *poller
	fd     int
}

// write breaks the connection if the send buffer is full, which takes minutes of unread moves.
func (t polledTransport) write(p []byte) {
	n, _, _ := unix.RawSyscall6(unix.SYS_SENDTO, uintptr(t.fd), uintptr(unsafe.Pointer(&p[0])), uintptr(len(p)), unix.MSG_NOSIGNAL, 0, 0)
	if int(n) != len(p) {
		_ = unix.Shutdown(t.fd, unix.SHUT_RDWR)
	}
}

func (t polledTransport) close() {
	delete(t.poller.conns, int32(t.fd))
	_ = unix.Close(t.fd)
}
