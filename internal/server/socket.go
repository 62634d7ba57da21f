package server

import (
	"context"
	"io"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/impatience-race/impatience/internal/outbox"
	"github.com/impatience-race/impatience/internal/refusal"
	"github.com/impatience-race/impatience/internal/wire"
)

const (
	maxMessage = 4 << 10
	// maxDiscard is how much of an oversized message is read past in order to
	// answer it. Beyond that the socket closes.
	maxDiscard = 1 << 20
	// messageBurst is in seconds' worth of the message rate: 100 at 30 a second.
	messageBurst = 10.0 / 3
	// floodBurst is how many messages may be turned away before the socket is.
	floodBurst = 1000

	// quietLimit is how long a peer may be silent before it is pinged, and then
	// how long it has to answer.
	quietLimit = 10 * time.Second
	// closeGrace is how long a closing socket has to take its last frames.
	closeGrace = 2 * time.Second
)

// conversation is what goes on over a socket.
type conversation interface {
	// Handle carries out a request.
	Handle(context.Context, *wire.Request)
	// Postpone answers a request that came too fast.
	Postpone(req *wire.Request, why error)
	// Leave is called once, after the last request.
	Leave()
}

// socket is an open WebSocket, with one goroutine reading and one writing.
// Neither uses a context: one that ended would drop the socket with no close code.
type socket struct {
	conn  *websocket.Conn
	out   *outbox.Outbox
	heard atomic.Bool // since the last check for silence
}

// converse upgrades a request and runs the conversation that begin starts on it,
// until either side closes. It returns an error only if there was no upgrade.
func (s *Server) converse(w http.ResponseWriter, r *http.Request, a allowance, playerID string, begin func(*outbox.Outbox) (conversation, error)) error {
	if !s.isOwnOrigin(r) {
		return errCrossSite
	}
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		return refusal.New(refusal.NotUpgraded,
			"This route is a WebSocket. A proxy in front of the server must pass on the Upgrade and Connection headers.")
	}
	release, err := s.limits.hold(s.clientAddr(r), a)
	if err != nil {
		return err
	}
	defer release()

	// The Origin is checked above, where trusted proxies are known.
	conn, err := websocket.Accept(smallSendBuffer{w}, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err != nil {
		return nil //nolint:nilerr // Accept has answered the request.
	}
	conn.SetReadLimit(maxDiscard)
	k := &socket{conn: conn}
	closing := make(chan struct{})
	k.out = outbox.New(func() { close(closing) })

	defer s.sockets.add(k.out, playerID)()
	s.metrics.Sockets.Inc()
	defer s.metrics.Sockets.Dec()
	var running sync.WaitGroup
	defer running.Wait()
	written := make(chan struct{})
	running.Go(func() { defer close(written); k.write() })
	running.Go(func() { k.watch(closing, written) })

	if k.out.Closed() {
		return nil
	}
	c, err := begin(k.out)
	if err != nil {
		k.out.Send(wire.Error(err, nil))
		k.out.Close(wire.ClosingFor(err))
		return nil
	}
	defer c.Leave()
	defer k.out.Close(wire.CloseTooSlow) // in case the peer has not closed but vanished
	s.read(context.WithoutCancel(r.Context()), k, c)
	return nil
}

func (s *Server) read(ctx context.Context, k *socket, c conversation) {
	perSecond := s.config.MessageRate
	messages := rate.NewLimiter(rate.Limit(perSecond), int(float64(perSecond)*messageBurst+0.5))
	floods := rate.NewLimiter(rate.Limit(perSecond), floodBurst)
	for {
		k.out.AwaitRoom()
		req, err := k.next()
		if err != nil && refusal.CodeOf(err) == "" {
			return
		}
		allowed := messages.Allow()
		switch {
		case k.out.Closed():
		case !allowed && !floods.Allow():
			k.out.Close(wire.CloseFlooding)
		case err != nil:
			k.out.Send(wire.Error(err, nil))
		case !allowed:
			c.Postpone(req, refusal.New(refusal.RateLimited, "Too many messages: the limit is %d a second.", perSecond))
		case req.Type == "ping":
			k.out.Send(wire.Pong(req.T, s.store.Now()))
		default:
			c.Handle(ctx, req)
		}
	}
}

// next reads a request. A refusal is about that frame alone; any other error
// means the socket is closed.
func (k *socket) next() (*wire.Request, error) {
	kind, r, err := k.conn.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	frame, err := io.ReadAll(io.LimitReader(r, maxMessage+1))
	if err != nil {
		return nil, err
	}
	k.heard.Store(true)
	switch {
	case len(frame) > maxMessage:
		if _, err := io.Copy(io.Discard, r); err != nil {
			return nil, err
		}
		return nil, refusal.New(refusal.TooLarge, "A message is limited to %d KiB.", maxMessage>>10)
	case kind != websocket.MessageText:
		return nil, refusal.New(refusal.BadMessage, "Messages are JSON in text frames, not binary ones.")
	}
	return wire.ParseRequest(frame)
}

func (k *socket) write() {
	defer func() { _ = k.conn.CloseNow() }()
	for {
		frames, closing := k.out.Take()
		for _, frame := range frames {
			if err := k.conn.Write(context.Background(), websocket.MessageText, frame); err != nil {
				k.out.Close(wire.CloseTooSlow)
				return
			}
		}
		if closing != nil {
			_ = k.conn.Close(websocket.StatusCode(closing.Code), closing.Reason) // the peer may be gone
			return
		}
	}
}

// watch closes the socket of a peer that has gone silent, and frees a writer
// that is stuck on one that no longer reads.
func (k *socket) watch(closing, written <-chan struct{}) {
	tick := time.NewTicker(quietLimit)
	defer tick.Stop()
	for {
		select {
		case <-tick.C:
			if !k.heard.Swap(false) && !k.answersPing() {
				_ = k.conn.CloseNow()
				return
			}
		case <-closing:
			select {
			case <-written:
			case <-time.After(closeGrace):
				_ = k.conn.CloseNow()
			}
			return
		}
	}
}

func (k *socket) answersPing() bool {
	ctx, cancel := context.WithTimeout(context.Background(), quietLimit)
	defer cancel()
	return k.conn.Ping(ctx) == nil || k.heard.Load()
}
