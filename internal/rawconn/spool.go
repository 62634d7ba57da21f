package rawconn

import (
	"crypto/tls"
	"errors"
	"net"
	"sync"
	"sync/atomic"
)

const (
	// sendBuffer is what the kernel is asked to keep for a Spool's peer. Left alone,
	// Linux keeps up to 4 MiB for one that does not read, which a container pays for.
	sendBuffer = 64 << 10
	// maxUnsent is more than any one message. A caller that flushes after each write never
	// reaches it, but TLS also writes unasked, to answer its peer's key updates.
	maxUnsent = 1 << 20
)

var errFull = errors.New("the peer is not reading")

// Spool is a connection whose writes, once it is started, never wait for the peer:
// it keeps what the kernel will not take until [Spool.Flush]. Its place is below TLS,
// which cannot resume a write that stopped half way.
type Spool struct {
	net.Conn
	tcp     *net.TCPConn // nil for any other kind of connection
	started atomic.Bool
	// flushing is held through a Flush. Waiting for a channel lets a fake clock
	// move on, where waiting for a mutex does not.
	flushing chan struct{}

	mu     sync.Mutex
	unsent []byte // only Flush writes to Conn while there is any
}

func newSpool(conn net.Conn) *Spool {
	tcp, _ := conn.(*net.TCPConn)
	return &Spool{Conn: Wrap(conn), tcp: tcp, flushing: make(chan struct{}, 1)}
}

// NewListener returns a listener to put below TLS, so that [StartSpool] finds a Spool there.
func NewListener(l net.Listener) net.Listener { return listener{l} }

type listener struct{ net.Listener }

func (l listener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return newSpool(conn), nil
}

// StartSpool returns a connection to use in place of conn, and the Spool that its writes end in.
// Unless conn is TCP on Linux, bare or from [NewListener], every write needs a Flush.
func StartSpool(conn net.Conn) (net.Conn, *Spool) {
	s := spoolBelow(conn)
	if s == nil {
		s = newSpool(conn)
		conn = s
	}
	if s.tcp != nil {
		_ = s.tcp.SetWriteBuffer(sendBuffer) // the socket works without
	}
	s.started.Store(true)
	return conn, s
}

func spoolBelow(conn net.Conn) *Spool {
	if secure, ok := conn.(*tls.Conn); ok {
		conn = secure.NetConn()
	}
	s, _ := conn.(*Spool)
	return s
}

// Write sends what it can of p and keeps the rest. A broken connection is reported by Flush.
func (s *Spool) Write(p []byte) (int, error) {
	if !s.started.Load() {
		return s.Conn.Write(p)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.unsent) > maxUnsent {
		return 0, errFull
	}
	sent := 0
	if len(s.unsent) == 0 {
		sent = tryWrite(s.Conn, p)
	}
	s.unsent = append(s.unsent, p[sent:]...)
	return len(p), nil
}

// Unsent returns how many bytes await a Flush.
func (s *Spool) Unsent() int { return len(s.peek()) }

// Flush waits until the kernel has taken everything written so far.
func (s *Spool) Flush() error {
	s.flushing <- struct{}{}
	defer func() { <-s.flushing }()
	unsent := s.peek()
	if len(unsent) == 0 {
		return nil
	}
	sent, err := s.Conn.Write(unsent)
	s.discard(sent)
	return err
}

func (s *Spool) peek() []byte {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.unsent
}

func (s *Spool) discard(n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unsent = s.unsent[n:]
	if len(s.unsent) == 0 {
		s.unsent = nil // frees the array
	}
}
