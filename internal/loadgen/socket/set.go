package socket

import (
	"net"
	"sync"
	"time"
)

const writeTimeout = time.Second

// Set reads connections. On Linux, those without TLS are all read by whoever
// calls [Set.Wait]; any other has a goroutine.
type Set struct {
	lock    sync.Locker
	poller  *poller
	readers sync.WaitGroup
}

// NewSet returns a set that holds lock while it calls handlers.
func NewSet(lock sync.Locker) (*Set, error) {
	p, err := newPoller(lock)
	return &Set{lock: lock, poller: p}, err
}

// Add starts reading c. The caller holds the lock, and h may be called before Add returns.
func (s *Set) Add(c *Conn, h Handler) {
	c.handler = h
	stream := c.transport.(streamTransport)
	adopted := s.poller.adopt(c, stream.Conn)
	if !adopted {
		s.readers.Go(func() { s.read(c, stream.Conn) })
	}
	c.receive(nil) // parses any frames that arrived with the handshake
}

// Wait returns at the given time, or sooner once it has delivered something.
// One goroutine calls it over and over, without the lock.
func (s *Set) Wait(until time.Time) { s.poller.wait(until) }

// Close frees the set, once its connections are closed and Wait has returned.
func (s *Set) Close() {
	s.readers.Wait()
	s.poller.close()
}

func (s *Set) read(c *Conn, stream net.Conn) {
	buf := make([]byte, 4<<10)
	for {
		n, err := stream.Read(buf)
		s.lock.Lock()
		c.receive(buf[:n])
		if err != nil {
			c.fail(err)
		}
		s.lock.Unlock()
		if err != nil {
			return
		}
	}
}

// streamTransport is a transport that has a goroutine to read it.
type streamTransport struct{ net.Conn }

func (t streamTransport) write(p []byte) {
	_ = t.SetWriteDeadline(time.Now().Add(writeTimeout)) // Write fails too if this does
	if _, err := t.Write(p); err != nil {
		t.close()
	}
}

func (t streamTransport) close() { _ = t.Close() }
