package rawconn_test

import (
	"io"
	"net"
	"testing"

	"github.com/impatience-race/impatience/internal/rawconn"
)

func TestASpoolKeepsWritesInOrderThroughAFlush(t *testing.T) {
	ours, peer := net.Pipe()
	conn, spool := rawconn.StartSpool(ours)
	_, _ = conn.Write([]byte("one "))
	flushed := make(chan error, 1)
	go func() { flushed <- spool.Flush() }()
	first := make([]byte, 1)
	_, _ = peer.Read(first) // the flush is now under way
	_, _ = conn.Write([]byte("two"))
	go func() {
		defer conn.Close()
		if err := spool.Flush(); err != nil {
			t.Error(err)
		}
	}()
	if rest, err := io.ReadAll(peer); string(first)+string(rest) != "one two" || err != nil {
		t.Errorf("the peer read %q%q, %v", first, rest, err)
	}
	if err := <-flushed; err != nil || spool.Unsent() != 0 {
		t.Errorf("%d bytes are unsent: %v", spool.Unsent(), err)
	}
}

func TestASpoolThatIsNeverFlushedFillsUp(t *testing.T) {
	ours, _ := net.Pipe()
	conn, spool := rawconn.StartSpool(ours)
	for spool.Unsent() < 2<<20 {
		if _, err := conn.Write(make([]byte, 4<<10)); err != nil {
			return
		}
	}
	t.Error("it holds 2 MiB")
}

func TestAFlushReportsAPeerThatHasGone(t *testing.T) {
	ours, peer := net.Pipe()
	conn, spool := rawconn.StartSpool(ours)
	_ = peer.Close()
	_, _ = conn.Write([]byte("late"))
	if err := spool.Flush(); err == nil {
		t.Error("the flush succeeded")
	}
}
