package bounds

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/impatience-race/impatience/engine"
)

const patience = 2 * time.Minute

// message has the fields that the benchmarks read, of any message or answer.
type message struct {
	Type, RaceID, Message string
	Opening               engine.Layout
	Room                  struct{ Code string }
	Rooms                 []struct{ Code string }
	NextCursor            *string
}

// socket is a connection that is always read. It keeps the messages that answer a request.
type socket struct {
	conn    *websocket.Conn
	answers chan message

	raceID string
	seq    int
}

var answerTypes = []string{"ack", "error", "board", "result", "pong"}

func (n *node) connect(g guest, path string) (*socket, error) {
	conn, _, err := websocket.Dial(n.b.Context(), n.url+path, &websocket.DialOptions{HTTPHeader: g.header()}) //nolint:bodyclose // Dial owns it.
	if err != nil {
		return nil, err
	}
	conn.SetReadLimit(-1)
	s := &socket{conn: conn, answers: make(chan message, 4)}
	go s.listen(n.b.Context())
	return s, nil
}

// join connects to a room, and waits until it has been let in.
func (n *node) join(g guest, code string) (*socket, error) {
	s, err := n.connect(g, "/rooms/"+code+"/ws")
	if err != nil {
		return nil, err
	}
	_, err = s.ask(object{"type": "ping"}, "pong")
	return s, err
}

func (s *socket) listen(ctx context.Context) {
	defer close(s.answers)
	for {
		_, frame, err := s.conn.Read(ctx)
		if err != nil {
			return
		}
		for _, kind := range answerTypes {
			var m message
			if !bytes.HasPrefix(frame, []byte(`{"type":"`+kind+`"`)) || json.Unmarshal(frame, &m) != nil {
				continue
			}
			select {
			case s.answers <- m:
			case <-ctx.Done():
				return
			}
		}
	}
}

func (s *socket) send(v object) error { return wsjson.Write(context.Background(), s.conn, v) }

// await returns the next message of a type. An error from the server is a failure.
func (s *socket) await(kind string) (message, error) {
	timeout := time.After(patience)
	for {
		select {
		case m, open := <-s.answers:
			switch {
			case !open:
				return m, fmt.Errorf("closed while waiting for %s", kind)
			case m.Type == "error":
				return m, fmt.Errorf("refused while waiting for %s: %s", kind, m.Message)
			case m.Type == kind:
				return m, nil
			}
		case <-timeout:
			return message{}, fmt.Errorf("no %s came", kind)
		}
	}
}

func (s *socket) ask(v object, answer string) (message, error) {
	if err := s.send(v); err != nil {
		return message{}, err
	}
	return s.await(answer)
}

// awaitDeal returns the opening of the race that has begun.
func (s *socket) awaitDeal(gameID string) (engine.Position, error) {
	board, err := s.await("board")
	if err != nil {
		return engine.Position{}, err
	}
	s.raceID = board.RaceID
	game, err := engine.GameByID(gameID)
	if err != nil {
		return engine.Position{}, err
	}
	return game.NewPosition(board.Opening)
}

// act makes a move, and waits for its ack.
func (s *socket) act(action string, cards ...engine.Card) error {
	s.seq++
	_, err := s.ask(object{"type": "move", "raceId": s.raceID, "seq": s.seq, "action": action, "cards": cards}, "ack")
	return err
}

// playSolo starts a game for one.
func (n *node) playSolo(gameID string) (*socket, engine.Position) {
	g := n.mustGuest()
	code, err := n.room(g, "/solo", object{"game": gameID})
	check(n.b, err)
	s, err := n.connect(g, "/rooms/"+code+"/ws")
	check(n.b, err)
	opening, err := s.awaitDeal(gameID)
	check(n.b, err)
	return s, opening
}

// beside runs load while an unrelated racer makes a move every 20 ms, and reports their slowest.
// A move that is refused fails the benchmark.
func (n *node) beside(what string, load func()) {
	s, opening := n.playSolo("fourteen")
	var slowest time.Duration
	ctx, stop := context.WithCancel(n.b.Context())
	defer stop()
	failed := make(chan error, 1)
	go func() {
		var err error
		for ; err == nil && ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
			sent := time.Now()
			if s.seq%2 == 0 {
				err = s.act("remove", opening.Plays(nil)[0].Cards()...)
			} else {
				err = s.act("undo")
			}
			slowest = max(slowest, time.Since(sent))
		}
		failed <- err
	}()
	load()
	stop()
	check(n.b, <-failed)
	n.report(slowest, "slowest-move/"+what)
}
