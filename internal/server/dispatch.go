package server

import (
	"context"
	"fmt"
	"net/http"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
)

const (
	// messageBurst is in seconds' worth of the message rate: 100 at 30 a second.
	messageBurst = 10.0 / 3
	// floodBurst is how many messages may be turned away before the socket is.
	floodBurst = 300
	// A client waits this long for each message that is turned away, and for each
	// KiB of one that is not, so that nobody can keep a processor busy.
	floodPause = 10 * time.Millisecond
	bulkPause  = 50 * time.Millisecond
)

var requests = sync.Pool{New: func() any { return new(wire.Request) }}

// socketHandler answers the requests of one socket. It must not keep a request, which is reused.
type socketHandler interface {
	// Handle carries out a request.
	Handle(context.Context, *wire.Request)
	// Postpone answers a request that came too fast.
	Postpone(req *wire.Request, why error)
	// Leave is called once, after the last request.
	Leave()
}

// serveSocket upgrades a request and passes its messages to the handler that begin
// returns, until either side closes. It returns an error only if there was no upgrade.
func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request, a rateLimit, begin func(*outbox.Outbox) (socketHandler, error)) error {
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
	k, err := accept(w, r)
	if err != nil {
		release()
		return nil //nolint:nilerr // The request has had its answer.
	}
	done := s.sockets.add(k.out)
	s.Telemetry.Sockets.Inc()

	var c socketHandler
	if !k.out.Closed() {
		if c, err = begin(k.out); err != nil {
			s.Telemetry.Failure("cannot open a socket", err, "route", r.Pattern)
			k.out.Send(wire.Error(err, nil))
			k.out.Close(wire.ClosingFor(err))
			c = nil
		}
	}
	// A new goroutine lets this one return, freeing the request's buffers and its grown stack.
	go func() {
		defer release()
		defer done()
		defer s.Telemetry.Sockets.Dec()
		if c != nil {
			s.read(k, c)
			k.out.Close(wire.CloseSilent) // in case the peer has not closed but vanished
			c.Leave()
		}
		<-k.closed
	}()
	return nil
}

// read answers a socket's messages in turn, until it closes.
func (s *Server) read(k *socket, c socketHandler) {
	perSecond := s.config.MessageRate
	d := &dispatcher{
		server:   s,
		out:      k.out,
		handler:  c,
		messages: rate.NewLimiter(rate.Limit(perSecond), int(float64(perSecond)*messageBurst+0.5)),
		floods:   rate.NewLimiter(rate.Limit(perSecond), floodBurst),
	}
	// These are outside the loop so that it allocates nothing; see workers.
	var (
		frame []byte
		err   error
		pause time.Duration
	)
	answer := func() { pause = d.answer(frame, err) }
	defer s.workers.dismiss()
	for {
		k.out.WaitForSpace()
		frame, err = k.next()
		if err != nil && refusal.CodeOf(err) == "" {
			return
		}
		s.workers.run(answer)
		time.Sleep(pause)
	}
}

// dispatcher holds one socket's messages to the limits, and passes on those within them.
type dispatcher struct {
	server           *Server
	out              *outbox.Outbox
	handler          socketHandler
	messages, floods *rate.Limiter
}

// answer deals with a frame, or with why it was refused. It returns how long to
// wait before reading another.
func (d *dispatcher) answer(frame []byte, refused error) (pause time.Duration) {
	s := d.server
	defer func() { // as net/http would, so that one message cannot end the node
		if cause := recover(); cause != nil {
			s.Telemetry.Failure("cannot answer a socket", fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
			d.out.Close(wire.CloseFault)
		}
	}()
	if d.out.Closed() {
		return 0
	}
	req := requests.Get().(*wire.Request)
	defer requests.Put(req)
	if refused == nil {
		refused = req.Parse(frame)
	}
	allowed := d.messages.Allow()
	switch {
	case !allowed && !d.floods.Allow():
		d.out.Close(wire.CloseFlooding)
	case refused != nil:
		d.out.Send(wire.Error(refused, nil))
	case !allowed:
		d.handler.Postpone(req, refusal.New(refusal.RateLimited, "Too many messages: the limit is %d a second.", s.config.MessageRate))
	case req.Type == "ping":
		d.out.Send(wire.Pong(req.T, s.Store.Now()))
	default:
		d.handler.Handle(context.Background(), req)
	}
	if !allowed {
		pause = floodPause
	}
	return pause + time.Duration(len(frame)>>10)*bulkPause
}
