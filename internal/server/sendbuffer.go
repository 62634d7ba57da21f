package server

import (
	"bufio"
	"net"
	"net/http"
)

// sendBuffer is what the kernel is asked to keep for a socket's peer. Left alone,
// Linux keeps up to 4 MiB for one that does not read, which a container pays for.
const sendBuffer = 64 << 10

// smallSendBuffer is a response that bounds its connection's send buffer as it becomes a socket.
type smallSendBuffer struct{ http.ResponseWriter }

func (w smallSendBuffer) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(w.ResponseWriter).Hijack()
	if tcp, ok := conn.(*net.TCPConn); ok {
		_ = tcp.SetWriteBuffer(sendBuffer) // the socket works without
	}
	return conn, buffers, err
}
