package server

import (
	"bufio"
	"encoding/binary"
	"math"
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
)

var packets = sync.Pool{New: func() any { return new([]byte) }}

// link is the connection under a socket. The WebSocket library reads it and writes
// its control frames, each in one piece. Messages go around the library, which
// would make a system call for each and could not tell when one was about to block.
type link struct {
	net.Conn
	// turn is held through a write, which can wait on the peer. Waiting for a channel
	// lets a fake clock move on, where waiting for a mutex does not.
	turn chan struct{}
	// ended is guarded by turn. No message may follow a close frame, which the library can write unasked.
	ended bool
}

func (l *link) lock()   { l.turn <- struct{}{} }
func (l *link) unlock() { <-l.turn }

func (l *link) Write(p []byte) (int, error) {
	l.lock()
	defer l.unlock()
	const finalClose = 0x88
	l.ended = l.ended || len(p) > 0 && p[0] == finalClose
	return l.Conn.Write(p)
}

// send is [outbox.Peer.Write], in one system call.
func (l *link) send(messages [][]byte) (finish func() error) {
	packet := packets.Get().(*[]byte)
	*packet = (*packet)[:0]
	for _, message := range messages {
		*packet = appendTextFrame(*packet, message)
	}
	select {
	case l.turn <- struct{}{}:
	default:
		return func() error {
			l.lock()
			return l.finish(packet, 0)
		}
	}
	if l.ended {
		return func() error { return l.finish(packet, 0) }
	}
	if sent := rawconn.TryWrite(l.Conn, *packet); sent < len(*packet) {
		return func() error { return l.finish(packet, sent) }
	}
	l.unlock()
	packets.Put(packet)
	return nil
}

// finish writes the rest of a packet, and gives up the turn.
func (l *link) finish(packet *[]byte, sent int) error {
	defer packets.Put(packet)
	defer l.unlock()
	if l.ended {
		return net.ErrClosed
	}
	_, err := l.Conn.Write((*packet)[sent:])
	return err
}

// appendTextFrame frames a server's message as RFC 6455, section 5.2, lays out.
func appendTextFrame(b, message []byte) []byte {
	const finalText, length16, length64 = 0x81, 126, 127
	switch n := len(message); {
	case n < length16:
		b = append(b, finalText, byte(n))
	case n <= math.MaxUint16:
		b = binary.BigEndian.AppendUint16(append(b, finalText, length16), uint16(n))
	default:
		b = binary.BigEndian.AppendUint64(append(b, finalText, length64), uint64(n))
	}
	return append(b, message...)
}

// linkHijacker is a response whose connection becomes a link as it becomes a socket.
type linkHijacker struct {
	http.ResponseWriter
	link *link
}

func (w linkHijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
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
