package server

import (
	"bytes"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/rawconn"
)

// withAndWithoutTLS runs test on a socket over loopback. Its client has read the
// handshake, and reads no more unless test does.
func withAndWithoutTLS(t *testing.T, test func(t *testing.T, k *socket, client net.Conn)) {
	for _, secure := range []bool{false, true} {
		t.Run(fmt.Sprint("tls=", secure), func(t *testing.T) {
			accepted := make(chan *socket, 1)
			site := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				k, _ := accept(w, r)
				accepted <- k
			}))
			defer site.Close()
			client, err := new(net.Dialer).DialContext(t.Context(), "tcp", site.Listener.Addr().String())
			if err != nil {
				t.Fatal(err)
			}
			if err := client.(*net.TCPConn).SetReadBuffer(64 << 10); err != nil {
				t.Fatal(err)
			}
			if secure {
				site.Listener = rawconn.NewListener(site.Listener)
				site.StartTLS()
				roots := site.Client().Transport.(*http.Transport).TLSClientConfig.RootCAs
				client = tls.Client(client, &tls.Config{RootCAs: roots, ServerName: "127.0.0.1"})
			} else {
				site.Start()
			}
			fmt.Fprint(client, "GET / HTTP/1.1\r\nHost: site\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n",
				"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")
			if answer := readOnce(t, client); !bytes.HasPrefix(answer, []byte("HTTP/1.1 101")) {
				t.Fatalf("the handshake was answered with %q", answer)
			}
			k := <-accepted
			test(t, k, client)
			_ = client.Close()
			k.out.Close(wire.CloseLeft)
			<-k.closed
		})
	}
}

// readOnce returns what one Read does, which under TLS is one record.
func readOnce(t *testing.T, conn net.Conn) []byte {
	t.Helper()
	p := make([]byte, 4<<10)
	n, err := conn.Read(p)
	if err != nil {
		t.Fatal(err)
	}
	return p[:n]
}

func TestMessagesShareAWriteThatNeedsNoGoroutine(t *testing.T) {
	withAndWithoutTLS(t, func(t *testing.T, k *socket, client net.Conn) {
		if finish := k.Write([][]byte{[]byte("ack"), []byte("progress")}); finish != nil {
			t.Fatal("the write was left for a goroutine to finish")
		}
		if got, want := string(readOnce(t, client)), "\x81\x03ack\x81\x08progress"; got != want {
			t.Errorf("one read gave %q, want %q", got, want)
		}
	})
}

func TestTheKernelHoldsLittleForASlowReaderWhoThenMissesNothing(t *testing.T) {
	withAndWithoutTLS(t, func(t *testing.T, k *socket, client net.Conn) {
		// Both ends' buffers are 64 KiB, which Linux doubles, and may overrun by a segment.
		const limit = 400 << 10
		var want []byte
		var finish func() error
		for i := 0; finish == nil; i++ {
			if len(want) > limit {
				t.Fatalf("the kernel has taken %d KiB", len(want)>>10)
			}
			message := bytes.Repeat([]byte{byte(i)}, 5000)
			want, finish = appendTextFrame(want, message), k.Write([][]byte{message})
		}
		finished := make(chan error, 1)
		go func() { finished <- finish() }()
		got := make([]byte, len(want))
		if _, err := io.ReadFull(client, got); err != nil || !bytes.Equal(got, want) {
			t.Errorf("what arrived differs from what was sent: %v", err)
		}
		if err := <-finished; err != nil {
			t.Error(err)
		}
	})
}

// One goroutine sends to many sockets, so a Send that waited would stall them all. Here it would hang.
func TestAClientThatNeverReadsIsDroppedAndNoSendWaitsForIt(t *testing.T) {
	withAndWithoutTLS(t, func(t *testing.T, k *socket, _ net.Conn) {
		message := make([]byte, 5000)
		for sent := 0; !k.out.Closed(); sent += len(message) {
			if sent > 1<<20 {
				t.Fatal("the socket is open with 1 MiB unread")
			}
			k.out.Send(message)
			if unsent := k.link.spool.Unsent(); unsent > 40<<10 {
				t.Fatalf("%d KiB are spooled, which is more than one write", unsent>>10)
			}
		}
	})
}
