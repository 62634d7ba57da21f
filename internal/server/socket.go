package server

import (
	"context"
	"io"
	"net/http"
	"slices"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
)

const (
	maxMessage = 4 << 10
	// maxDiscard is how much of an oversized message is read past in order to
	// answer it. Beyond that the socket closes.
	maxDiscard = 1 << 20

	// quietLimit is how long a peer may be silent before it is pinged, and then
	// how long it has to answer.
	quietLimit = 10 * time.Second
	// closeGrace is how long a closing socket has to take its last frames.
	closeGrace = 2 * time.Second
)

// socket is an open WebSocket, which one goroutine reads and its outbox writes.
// Neither uses a context: one that ended would drop the socket with no close code.
type socket struct {
	conn   *websocket.Conn
	link   link
	out    *outbox.Outbox
	closed chan struct{}
	short  [frameBuffer]byte // holds any ordinary message, until the next is read

	heard    atomic.Bool // since the last check for silence
	watchdog *time.Timer
	deadline *time.Timer // for the last frames, once the socket is closing
}

// accept upgrades a request. If it fails, it has answered the request.
func accept(w http.ResponseWriter, r *http.Request) (*socket, error) {
	k := &socket{closed: make(chan struct{})}
	// The caller checks the Origin, as it knows the trusted proxies.
	conn, err := websocket.Accept(linkHijacker{w, &k.link}, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(maxDiscard)
	k.conn, k.out = conn, outbox.New(k)
	k.watchdog = time.AfterFunc(time.Hour, k.checkSilence)
	k.watchdog.Reset(quietLimit) // only now, so that the check finds the field set
	return k, nil
}

// next reads a message. A refusal is about that message alone; any other error
// means the socket is closed.
func (k *socket) next() ([]byte, error) {
	kind, r, err := k.conn.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	n, err := io.ReadFull(r, k.short[:])
	frame := k.short[:n]
	switch {
	case err == io.EOF || err == io.ErrUnexpectedEOF: //nolint:errorlint // One that is wrapped is the connection's end, not the message's.
	case err != nil:
		return nil, err
	default:
		rest, err := io.ReadAll(io.LimitReader(r, int64(maxMessage+1-n)))
		if err != nil {
			return nil, err
		}
		frame = slices.Concat(frame, rest)
	}
	k.heard.Store(true)
	switch {
	case len(frame) > maxMessage:
		if _, err := io.Copy(io.Discard, r); err != nil {
			return nil, err
		}
		return frame, refusal.New(refusal.TooLarge, "A message is limited to %d KiB.", maxMessage>>10)
	case kind != websocket.MessageText:
		return frame, refusal.New(refusal.BadMessage, "Messages are JSON in text frames, not binary ones.")
	}
	return frame, nil
}

// Write implements [outbox.Peer].
func (k *socket) Write(frames [][]byte) (finish func() error) { return k.link.send(frames) }

// Closing implements [outbox.Peer], by freeing a Write that is stuck on a peer
// that no longer reads.
func (k *socket) Closing() { k.deadline = time.AfterFunc(closeGrace, k.drop) }

// Close implements [outbox.Peer].
func (k *socket) Close(why wire.Closing) {
	_ = k.conn.Close(websocket.StatusCode(why.Code), why.Reason) // the peer may be gone
	k.drop()
	k.deadline.Stop()
	k.watchdog.Stop()
	close(k.closed)
}

// drop ends the connection at once. The library's own CloseNow would wait for a
// Close that is under way.
func (k *socket) drop() { _ = k.link.Close() }

// checkSilence drops a peer that has gone silent.
func (k *socket) checkSilence() {
	if !k.heard.Swap(false) && !k.answersPing() {
		k.drop()
		k.out.Close(wire.CloseSilent)
	}
	if !k.out.Closed() {
		k.watchdog.Reset(quietLimit)
	}
}

func (k *socket) answersPing() bool {
	ctx, cancel := context.WithTimeout(context.Background(), quietLimit)
	defer cancel()
	return k.conn.Ping(ctx) == nil || k.heard.Load()
}
