package server

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/impatience-race/impatience/internal/protocol/wire"
)

// A link writes messages between the WebSocket library's writes, and recognises a
// close frame by the first byte of a write. Both are safe only while the library
// writes each control frame whole, in one call, which it does not promise.
// If an upgrade fails this test, link.Write has to parse frames.
func TestLibraryWritesEachControlFrameInOneCall(t *testing.T) {
	// First bytes of frames, and the longest payload of a control frame, from RFC 6455.
	const text, closing, ping, pong, reservedBit, unknownOpcode, longest = 0x81, 0x88, 0x89, 0x8a, 0x40, 0x83, 125
	reason := strings.Repeat("x", longest-2)
	fromPeer := func(frames ...[]byte) func(*socket, net.Conn) {
		return func(_ *socket, peer net.Conn) { _, _ = peer.Write(slices.Concat(frames...)) }
	}
	tooLong := binary.BigEndian.AppendUint64([]byte{text, 0x80 | 127}, 2*maxDiscard)

	for _, c := range []struct {
		name    string
		trigger func(k *socket, peer net.Conn)
		first   byte
		payload string // how it starts
	}{
		{"we close", func(k *socket, _ net.Conn) { k.out.Close(wire.Closing{Code: 4000, Reason: reason}) }, closing, closeCode(4000) + reason},
		{"the peer closes", fromPeer(clientFrame(closing, closeCode(1001)+reason)), closing, closeCode(1001)},
		{"the peer closes with no code", fromPeer(clientFrame(closing, "")), closing, ""},
		{"the peer closes with half a code", fromPeer(clientFrame(closing, "x")), closing, closeCode(1002)},
		{"a reserved bit is set", fromPeer(clientFrame(text|reservedBit, "")), closing, closeCode(1002)},
		{"an opcode is unknown", fromPeer(clientFrame(unknownOpcode, "")), closing, closeCode(1002)},
		{"a message passes the read limit", fromPeer(tooLong, make([]byte, 2*maxDiscard)), closing, closeCode(1009)},
		{"we ping", func(k *socket, _ net.Conn) { k.answersPing() }, ping, ""},
		// A pong that was split would pass for a close frame.
		{"the peer pings", fromPeer(clientFrame(ping, strings.Repeat("\x88", longest))), pong, strings.Repeat("\x88", longest)},
	} {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				k, peer := acceptOverPipe(t)
				go c.trigger(k, peer)

				// One Read of a pipe returns the bytes of one Write.
				write := make([]byte, 4<<10)
				n, err := peer.Read(write)
				write = write[:n]
				if err != nil || n < 2 || write[0] != c.first || int(write[1]) != n-2 || !bytes.HasPrefix(write[2:], []byte(c.payload)) {
					t.Fatalf("the first write is %q, %v; want one whole frame %#x whose payload starts %q", write, err, c.first, c.payload)
				}
				k.link.mu.Lock()
				defer k.link.mu.Unlock()
				if want := c.first == closing; k.link.ended != want {
					t.Errorf("the link has ended: %t, want %t", k.link.ended, want)
				}
			})
		})
	}
}

func closeCode(code uint16) string { return string(binary.BigEndian.AppendUint16(nil, code)) }

// clientFrame returns a short frame. Its mask is all zeros, which leaves the payload as it is.
func clientFrame(first byte, payload string) []byte {
	const masked = 0x80
	return append([]byte{first, masked | byte(len(payload)), 0, 0, 0, 0}, payload...)
}

// acceptOverPipe returns a socket that is being read, and the client's end of its connection.
func acceptOverPipe(t *testing.T) (*socket, net.Conn) {
	t.Helper()
	ours, peer := net.Pipe()
	r := httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", http.NoBody)
	r.Header.Set("Connection", "Upgrade")
	r.Header.Set("Upgrade", "websocket")
	r.Header.Set("Sec-WebSocket-Version", "13")
	r.Header.Set("Sec-WebSocket-Key", "AAAAAAAAAAAAAAAAAAAAAA==")
	k, err := accept(hijackable{httptest.NewRecorder(), ours}, r)
	if err != nil {
		t.Fatal(err)
	}
	go func() { _, _ = k.next() }()
	t.Cleanup(func() {
		_ = peer.Close()
		k.out.Close(wire.CloseLeft)
		<-k.closed
	})
	return k, peer
}

// hijackable is a response that gives up conn when it is hijacked.
type hijackable struct {
	http.ResponseWriter
	conn net.Conn
}

func (h hijackable) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return h.conn, bufio.NewReadWriter(bufio.NewReader(h.conn), bufio.NewWriter(h.conn)), nil
}
