package server

import (
	"bytes"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/coder/websocket"

	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/rawconn"
)

// The largest is more than the kernel takes at once, and a ping is answered while it is under way.
func TestMessagesOfEveryLengthArriveWholeAndInOrder(t *testing.T) {
	var messages [][]byte
	for i, size := range []int{1, 125, 126, 65535, 65536, 300 << 10, 2} {
		messages = append(messages, bytes.Repeat([]byte{'a' + byte(i)}, size))
	}
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		k, err := accept(w, r)
		if err != nil {
			t.Error(err)
			return
		}
		k.out.Send(messages...)
		_, _ = k.next() // until the client closes
		k.out.Close(wire.CloseLeft)
		<-k.closed
	}))
	defer site.Close()

	conn, _, err := websocket.Dial(t.Context(), site.URL, nil) //nolint:bodyclose // The library closes it.
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(-1)
	ponged := make(chan error, 1)
	go func() { ponged <- conn.Ping(t.Context()) }()
	for _, want := range messages {
		if kind, got, err := conn.Read(t.Context()); err != nil || kind != websocket.MessageText || !bytes.Equal(got, want) {
			t.Fatalf("got %d bytes of %v, %v; want %d of text", len(got), kind, err, len(want))
		}
	}
	conn.CloseRead(t.Context())
	if err := <-ponged; err != nil {
		t.Error(err)
	}
}

func TestNoMessageFollowsACloseFrame(t *testing.T) {
	ours, theirs := net.Pipe()
	l := new(link)
	l.Conn, l.spool = rawconn.StartSpool(ours)
	closeFrame := []byte{0x88, 0}
	go func() {
		defer ours.Close()
		_, _ = l.Write(closeFrame)
		if err := l.send([][]byte{[]byte("late")})(); !errors.Is(err, net.ErrClosed) {
			t.Errorf("sending gave %v, want net.ErrClosed", err)
		}
	}()
	if got, err := io.ReadAll(theirs); err != nil || !bytes.Equal(got, closeFrame) {
		t.Errorf("the peer read %x, %v; want %x", got, err, closeFrame)
	}
}
