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

// poller reads sockets through an epoll instance of its own, on which it waits
// through the runtime's. No call here blocks, so those made for each message are
// raw: telling the scheduler of one would wake its monitor thread.
type poller struct {
	lock  sync.Locker
	conns map[int32]*Conn // by descriptor

	epoll int
	file  *os.File // owns epoll
	raw   syscall.RawConn
	// The runtime's own timers are up to a millisecond late on an idle process.
	timer int
	armed time.Time

	events [128]unix.EpollEvent
	ready  int
	buf    [64 << 10]byte
}

func newPoller(lock sync.Locker) (p *poller, err error) {
	p = &poller{lock: lock, conns: map[int32]*Conn{}}
	if p.timer, err = unix.TimerfdCreate(unix.CLOCK_MONOTONIC, unix.TFD_CLOEXEC); err != nil {
		return nil, os.NewSyscallError("timerfd_create", err)
	}
	if p.epoll, err = unix.EpollCreate1(unix.EPOLL_CLOEXEC); err != nil {
		_ = unix.Close(p.timer)
		return nil, os.NewSyscallError("epoll_create1", err)
	}
	_ = unix.SetNonblock(p.epoll, true) // cannot fail on an open descriptor
	p.file = os.NewFile(uintptr(p.epoll), "epoll")
	if p.raw, err = p.file.SyscallConn(); err == nil {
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

// adopt takes a plain TCP stream away from the runtime, and reports whether it could.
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
	if raw.Control(func(own uintptr) { fd, err = unix.FcntlInt(own, unix.F_DUPFD_CLOEXEC, 0) }) != nil || err != nil {
		return false
	}
	if p.watch(fd) != nil {
		_ = unix.Close(fd)
		return false
	}
	_ = tcp.SetLinger(0) // a reset frees the port at once, for the next run
	_ = tcp.Close()
	p.conns[int32(fd)], c.link = c, polledLink{p, fd}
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
	if p.ready = int(n); errno != 0 {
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

// polledLink is a link that a poller reads.
type polledLink struct {
	poller *poller
	fd     int
}

// write gives up on a full send buffer, which takes minutes of unread moves.
func (l polledLink) write(p []byte) {
	n, _, _ := unix.RawSyscall6(unix.SYS_SENDTO, uintptr(l.fd), uintptr(unsafe.Pointer(&p[0])), uintptr(len(p)), unix.MSG_NOSIGNAL, 0, 0)
	if int(n) != len(p) {
		_ = unix.Shutdown(l.fd, unix.SHUT_RDWR)
	}
}

func (l polledLink) close() {
	delete(l.poller.conns, int32(l.fd))
	_ = unix.Close(l.fd)
}
