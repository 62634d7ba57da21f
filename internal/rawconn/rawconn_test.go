package rawconn_test

import (
	"bytes"
	"errors"
	"io"
	"net"
	"os"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/rawconn"
)

func pair(t *testing.T) (a, b net.Conn) {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	a, err = new(net.Dialer).DialContext(t.Context(), "tcp", listener.Addr().String())
	if err != nil {
		t.Fatal(err)
	}
	b, err = listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = a.Close(), b.Close() })
	return rawconn.Wrap(a), rawconn.Wrap(b)
}

func TestMoreThanTheKernelHoldsArrivesWholeAndThenTheEnd(t *testing.T) {
	a, b := pair(t)
	sent := bytes.Repeat([]byte("0123456789abcdefg"), 1<<20)
	go func() {
		if n, err := a.Write(sent); n != len(sent) || err != nil {
			t.Errorf("wrote %d bytes: %v", n, err)
		}
		_ = a.Close()
	}()
	if got, err := io.ReadAll(b); !bytes.Equal(got, sent) || err != nil {
		t.Errorf("read %d of %d bytes: %v", len(got), len(sent), err)
	}
}

func TestADeadlineAndACloseEndARead(t *testing.T) {
	a, _ := pair(t)
	_ = a.SetReadDeadline(time.Now().Add(time.Millisecond))
	if _, err := a.Read(make([]byte, 1)); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("at the deadline: %v", err)
	}
	_ = a.SetReadDeadline(time.Time{})
	time.AfterFunc(time.Millisecond, func() { _ = a.Close() })
	if _, err := a.Read(make([]byte, 1)); !errors.Is(err, net.ErrClosed) {
		t.Errorf("at the close: %v", err)
	}
}

func TestWritingToAPeerThatHasGoneFails(t *testing.T) {
	a, b := pair(t)
	_ = b.Close()
	if _, err := a.Write(make([]byte, 32<<20)); err == nil {
		t.Error("32 MiB were written")
	}
}
