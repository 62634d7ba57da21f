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

// frameBuffer holds a whole move or control frame, in place of net/http's 4 KiB.
const frameBuffer = 256

var packets = sync.Pool{New: func() any { return new([]byte) }}

// link is the connection under a socket. The WebSocket library reads it and writes
// its control frames, each in one piece. Messages go around the library, which
// would make a system call for each and could not tell when one was about to block.
type link struct {
	net.Conn // its writes end in spool, and so never wait
	spool    *rawconn.Spool

	mu    sync.Mutex
	ended bool // no message may follow a close frame, which the library can write unasked
}

// Write sends a control frame, and waits for the kernel to take it.
func (l *link) Write(p []byte) (int, error) {
	const finalClose = 0x88
	l.mu.Lock()
	l.ended = l.ended || len(p) > 0 && p[0] == finalClose
	n, err := l.Conn.Write(p)
	l.mu.Unlock()
	if err != nil {
		return n, err
	}
	return n, l.spool.Flush()
}

// send is [outbox.Peer.Write], in one write to the connection.
func (l *link) send(messages [][]byte) (finish func() error) {
	switch err := l.writeMessages(messages); {
	case err != nil:
		return func() error { return err }
	case l.spool.Unsent() > 0:
		return l.spool.Flush
	default:
		return nil
	}
}

func (l *link) writeMessages(messages [][]byte) error {
	packet := packets.Get().(*[]byte)
	defer packets.Put(packet)
	*packet = (*packet)[:0]
	for _, message := range messages {
		*packet = appendTextFrame(*packet, message)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.ended {
		return net.ErrClosed
	}
	_, err := l.Conn.Write(*packet)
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
	w.link.Conn, w.link.spool = rawconn.StartSpool(conn)
	reader := buffers.Reader
	if reader.Buffered() == 0 {
		reader = bufio.NewReaderSize(w.link, frameBuffer)
	}
	return w.link, bufio.NewReadWriter(reader, bufio.NewWriterSize(w.link, frameBuffer)), nil
}
