// Package apiclient is a client that plays real races over the public protocol. It
// knows only what docs/contributors/protocol.md says, and shares no types with the server.
package apiclient

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/impatience-race/impatience/engine"
)

const (
	defaultSilence = 10 * time.Second
	firstBackoff   = 50 * time.Millisecond
	maxBackoff     = time.Second
	// firstFinalCode is the lowest close code after which a client stays away.
	firstFinalCode = 4500
)

// Racer is one player in one room. Its functions are called on Play's goroutine.
type Racer struct {
	Site   Site
	Player Player
	Room   string
	// Field is how many people the room must have before the racer gets ready.
	Field int
	// Bots are the levels of the bots that it must have too, which the racer adds
	// if they are its host. A racer who has finished does not wait for bots.
	Bots []string
	// Silence is how long a socket may say nothing before it is replaced. The default is 10 s.
	Silence time.Duration

	// Again reports whether to race once more in a room that has held so many races.
	Again func(races int) bool
	// Plan returns the moves to make on a deal, which should end in a clear or a resignation.
	Plan func(ctx context.Context, opening engine.Position) ([]Move, error)
	// Finished is given each run when its race is over, or the racer is turned away.
	Finished func(*Run)
	// Reconnected, if set, is told how long the racer was without a room.
	Reconnected func(away time.Duration)
	// Postponed, if set, is told why the server could not judge a move just then.
	Postponed func(code, message string)
	// Overhear, if set, is given every message from the server.
	Overhear func(frame []byte)
	// Errand, if set, is asked four times a second for a request to send besides racing, or
	// nil. run is nil between races. While it is busy, the racer stays in the room.
	Errand func(run *Run) (request any, busy bool)

	tab    string
	run    *Run      // nil between races
	raced  []string  // the latest that the racer has had runs in; a failover can take a room back to one
	lostAt time.Time // of the last socket that reached the room
}

// finalError ends Play, where any other error only ends a socket.
type finalError struct{ error }

func (e finalError) Unwrap() error { return e.error }

// errDone reports that the racer wants no more races.
var errDone = errors.New("done")

// Play races until Again says no, ctx ends, or the server turns the racer away
// for good. After any other trouble it tries each node in turn, for as long as it takes.
func (r *Racer) Play(ctx context.Context) error {
	r.tab, r.Silence = rand.Text(), cmp.Or(r.Silence, defaultSilence)
	for attempt := 0; ; attempt++ {
		s := &session{Racer: r}
		err := s.attend(ctx, r.Site.Nodes[attempt%len(r.Site.Nodes)])
		_, final := errors.AsType[finalError](err)
		switch {
		case errors.Is(err, errDone):
			return nil
		case final || websocket.CloseStatus(err) >= firstFinalCode:
			r.finish()
			return err
		case s.room.Phase != "":
			r.lostAt, attempt = time.Now(), -1
		}
		round := (attempt + 1) / len(r.Site.Nodes)
		select {
		case <-time.After(mathrand.N(min(firstBackoff<<min(round, 10), maxBackoff))):
		case <-ctx.Done():
			return errors.Join(context.Cause(ctx), err)
		}
	}
}

func (r *Racer) dial(ctx context.Context, node string) (*websocket.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, r.Silence)
	defer cancel()
	url := fmt.Sprintf("%s/api/v1/rooms/%s/ws?tab=%s", node, r.Room, r.tab)
	if !r.lostAt.IsZero() {
		url += "&resume=1"
	}
	options := &websocket.DialOptions{HTTPClient: r.Site.HTTP, HTTPHeader: r.Player.header()}
	conn, resp, err := websocket.Dial(ctx, url, options) //nolint:bodyclose // Dial owns the body.
	if err == nil {
		conn.SetReadLimit(-1)
	} else if resp != nil && resp.StatusCode/100 == 4 && resp.StatusCode != http.StatusTooManyRequests {
		err = finalError{statusError{resp.StatusCode, err}}
	}
	return conn, err
}

// finish hands over the run under way, if there is one.
func (r *Racer) finish() {
	if r.run != nil {
		r.Finished(r.run)
		r.run = nil
	}
}
