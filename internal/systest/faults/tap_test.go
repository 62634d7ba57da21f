package faults

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"math/rand/v2"
	"net"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// tap is a proxy between one node and Redis. It reads whole commands and
// replies, so it can lose a single notice, or stop a node at an exact write.
type tap struct {
	listener net.Listener
	trap     atomic.Pointer[trap]
	dead     atomic.Bool // nothing more gets through

	silent           window
	notices, replies loss
}

// loss is how many of something are yet to be lost, and how many have been.
type loss struct{ due, done atomic.Int64 }

func (l *loss) strikes() bool {
	due := l.due.Load()
	if due == 0 || !l.due.CompareAndSwap(due, due-1) {
		return false
	}
	l.done.Add(1)
	return true
}

// window is a stretch of time from now.
type window struct{ end atomic.Int64 }

func (w *window) open(d time.Duration) { w.end.Store(time.Now().Add(d).UnixNano()) }
func (w *window) isOpen() bool         { return time.Now().UnixNano() < w.end.Load() }

// trap deadens the first of some taps to carry a certain command.
type trap struct {
	matches func(command []byte) bool
	lands   bool // that command is the last to reach Redis, not the first to miss it
	sprung  atomic.Bool
	caught  chan *tap
}

func startTap(t *testing.T, redisAddr string) *tap {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	check(t, err)
	p := &tap{listener: listener}
	var running sync.WaitGroup
	running.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			running.Go(func() { p.link(t.Context(), client, redisAddr) })
		}
	})
	t.Cleanup(func() {
		_ = listener.Close()
		running.Wait()
	})
	return p
}

func (p *tap) url() string { return "redis://" + p.listener.Addr().String() }

func (p *tap) link(ctx context.Context, client net.Conn, redisAddr string) {
	defer client.Close()
	server, err := new(net.Dialer).DialContext(ctx, "tcp", redisAddr)
	if err != nil {
		return
	}
	hangUp := func() { _, _ = client.Close(), server.Close() }
	defer context.AfterFunc(ctx, hangUp)()

	// A connection that has lost a command or a reply is out of step, so it stays silent.
	var broken atomic.Bool
	works := func() bool {
		if p.dead.Load() || p.silent.isOpen() {
			broken.Store(true)
		}
		return !broken.Load()
	}
	var pumps sync.WaitGroup
	pumps.Go(func() {
		defer hangUp()
		pump(client, server, func(command []byte) bool { return works() && p.passCommand(command) })
	})
	pump(server, client, func(reply []byte) bool { return works() && p.passReply(reply, hangUp) })
	hangUp()
	pumps.Wait()
}

func (p *tap) passCommand(command []byte) bool {
	trap := p.trap.Load()
	if trap == nil || trap.sprung.Load() || !trap.matches(command) || trap.sprung.Swap(true) {
		return true
	}
	p.dead.Store(true)
	trap.caught <- p
	return trap.lands
}

func (p *tap) passReply(reply []byte, hangUp func()) bool {
	if bytes.HasPrefix(reply[1:], []byte("3\r\n$7\r\nmessage\r\n")) {
		return !p.notices.strikes()
	}
	if rand.N(8) == 0 && p.replies.strikes() {
		hangUp()
	}
	return true
}

// pump copies the values that pass allows, until either end closes.
func pump(from io.Reader, to io.Writer, pass func([]byte) bool) {
	in, out := bufio.NewReader(from), bufio.NewWriter(to)
	var value []byte
	for {
		var err error
		if value, err = appendValue(value[:0], in); err != nil {
			return
		}
		if pass(value) {
			_, _ = out.Write(value) // Flush reports a failure
		}
		if in.Buffered() == 0 && out.Flush() != nil {
			return
		}
	}
}

// appendValue reads one value of Redis's protocol, version 2 or 3.
func appendValue(value []byte, in *bufio.Reader) ([]byte, error) {
	head, err := in.ReadSlice('\n')
	if err != nil {
		return nil, err
	}
	kind, value := head[0], append(value, head...)
	size, _ := strconv.Atoi(string(bytes.TrimSpace(head[1:])))
	switch {
	case size < 0:
	case kind == '$' || kind == '=':
		value = append(value, make([]byte, size+2)...)
		_, err = io.ReadFull(in, value[len(value)-size-2:])
	case kind == '%':
		size *= 2
		fallthrough
	case kind == '*' || kind == '>' || kind == '~':
		for ; size > 0 && err == nil; size-- {
			value, err = appendValue(value, in)
		}
	}
	return value, err
}
