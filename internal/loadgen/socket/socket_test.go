package socket

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type recorder struct {
	received []string
	lost     error
}

func (r *recorder) OnMessage(message []byte) { r.received = append(r.received, string(message)) }
func (r *recorder) OnDisconnect(why error)   { r.lost = why }

// converse echoes a message, pings, sends one long message and one in pieces, and closes.
func converse(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = conn.CloseNow() }()
	ctx := context.Background()
	_ = conn.Write(ctx, websocket.MessageText, []byte(r.Header.Get("Authorization")))
	_, message, _ := conn.Read(ctx)
	_ = conn.Write(ctx, websocket.MessageText, message)
	_ = conn.Ping(conn.CloseRead(ctx))
	_ = conn.Write(ctx, websocket.MessageText, []byte(strings.Repeat("x", 200_000)))
	if pieces, err := conn.Writer(ctx, websocket.MessageText); err == nil {
		_, _ = pieces.Write([]byte("in "))
		_, _ = pieces.Write([]byte("pieces"))
		_ = pieces.Close()
	}
	_ = conn.Close(4503, "goodbye")
}

func TestConversation(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(converse))
	defer server.Close()
	for _, reader := range []string{"poller", "goroutine"} {
		t.Run(reader, func(t *testing.T) {
			conn, err := Dial(t.Context(), &url.URL{Scheme: "http", Host: server.Listener.Addr().String()}, "secret")
			if err != nil {
				t.Fatal(err)
			}
			if reader == "goroutine" { // as with TLS, the stream is not plain TCP
				conn.transport = streamTransport{struct{ net.Conn }{conn.transport.(streamTransport).Conn}}
			}
			var mu sync.Mutex
			set, err := NewSet(&mu)
			if err != nil {
				t.Fatal(err)
			}
			defer set.Close()

			var got recorder
			sent := strings.Repeat("move", 100)
			mu.Lock()
			defer mu.Unlock()
			set.Add(conn, &got)
			conn.Send([]byte(sent))
			for got.lost == nil {
				mu.Unlock()
				set.Wait(time.Now().Add(time.Millisecond))
				mu.Lock()
			}
			if want := []string{"Bearer secret", sent, strings.Repeat("x", 200_000), "in pieces"}; !slices.Equal(got.received, want) {
				t.Errorf("received %.20q, want %.20q", got.received, want)
			}
			if closing, ok := errors.AsType[*CloseError](got.lost); !ok || *closing != (CloseError{4503, "goodbye"}) {
				t.Errorf("lost with %v", got.lost)
			}
		})
	}
}

func TestFramesSplitAnywhere(t *testing.T) {
	long := strings.Repeat("y", 300)
	stream := []byte("\x81\x02hi" + "\x81\x7e\x01\x2c" + long + "\x81\x7f\x00\x00\x00\x00\x00\x00\x00\x01z")
	for size := 1; size <= len(stream); size++ {
		var got recorder
		conn := &Conn{handler: &got}
		for chunk := range slices.Chunk(stream, size) {
			conn.receive(chunk)
		}
		if !slices.Equal(got.received, []string{"hi", long, "z"}) {
			t.Fatalf("in reads of %d: received %.20q", size, got.received)
		}
	}
}
