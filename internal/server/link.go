package server

import (
	"bufio"
	"bytes"
	"net"
	"net/http"
	"sync"

	"github.com/impatience-race/impatience/internal/rawconn"
)

const (
	// sendBuffer is what the kernel is asked to keep for a socket's peer. Left alone,
	// Linux keeps up to 4 MiB for one that does not read, which a container pays for.
	sendBuffer = 64 << 10
	// frameBuffer holds a whole move or control frame, in place of net/http's 4 KiB.
	frameBuffer = 256
	// maxGathered bounds the copy that a peer who does not read can pin.
	maxGathered = 32 << 10
)

var gatherings = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// link is the connection under a socket. The WebSocket library flushes each frame
// and a system call is most of a frame's cost, so a link can gather several into one.
type link struct {
	net.Conn

	// turn is held through a write, which can wait on the peer. Waiting for a channel
	// lets a fake clock move on, where waiting for a mutex does not.
	turn     chan struct{}
	gathered *bytes.Buffer // nil unless gathering
}

func (l *link) lock()   { l.turn <- struct{}{} }
func (l *link) unlock() { <-l.turn }

// gather runs write, and then sends all that was written meanwhile.
func (l *link) gather(write func() error) error {
	buffer := gatherings.Get().(*bytes.Buffer)
	defer gatherings.Put(buffer)
	buffer.Reset()
	l.lock()
	l.gathered = buffer
	l.unlock()

	err := write()

	l.lock()
	defer l.unlock()
	if l.gathered = nil; err == nil {
		_, err = buffer.WriteTo(l.Conn)
	}
	return err
}

func (l *link) Write(p []byte) (int, error) {
	l.lock()
	defer l.unlock()
	switch {
	case l.gathered == nil:
	case l.gathered.Len()+len(p) <= maxGathered:
		return l.gathered.Write(p)
	default:
		if _, err := l.gathered.WriteTo(l.Conn); err != nil {
			return 0, err
		}
	}
	return l.Conn.Write(p)
}

// linking is a response whose connection becomes a link as it becomes a socket.
type linking struct {
	http.ResponseWriter
	link *link
}

func (w linking) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(w.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(sendBuffer) // the socket works without
	}
	*w.link = link{Conn: rawconn.Wrap(conn), turn: make(chan struct{}, 1)}
	reader := buffers.Reader
	if reader.Buffered() == 0 {
		reader = bufio.NewReaderSize(w.link, frameBuffer)
	}
	return w.link, bufio.NewReadWriter(reader, bufio.NewWriterSize(w.link, frameBuffer)), nil
}
