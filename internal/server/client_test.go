package server_test

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/games/rulebook"
)

// patience outlasts the longest race that a test lets run out.
const patience = 100 * time.Second

// client is a program on a socket, which plays by the protocol alone.
type client struct {
	guest
	t    *testing.T
	conn *websocket.Conn

	mu      sync.Mutex
	heard   []message // everything, in order
	unread  []message
	arrived chan struct{}
	closed  chan struct{}
	status  websocket.StatusCode

	raceID     string
	seq, epoch int
	position   engine.Position
}

// upgrade opens a socket, or returns the status that it was refused with.
func (n *node) upgrade(path string, headers ...string) (*websocket.Conn, int) {
	n.t.Helper()
	options := &websocket.DialOptions{HTTPClient: n.http, HTTPHeader: headerOf(headers)}
	conn, resp, err := websocket.Dial(context.Background(), site+path, options) //nolint:bodyclose // Dial closes it.
	if resp == nil {
		n.t.Fatal(err)
	}
	n.checkHandshake(resp)
	if conn != nil {
		conn.SetReadLimit(-1)
		n.t.Cleanup(func() { _ = conn.CloseNow() })
	}
	return conn, resp.StatusCode
}

func (n *node) connect(g guest, path string) *client {
	n.t.Helper()
	conn, status := n.upgrade(path, g.auth()...)
	if conn == nil {
		n.t.Fatalf("GET %s: %d", path, status)
	}
	c := &client{guest: g, t: n.t, conn: conn, arrived: make(chan struct{}, 1), closed: make(chan struct{})}
	n.t.Cleanup(func() { c.checkFrames(path) })
	go c.listen()
	return c
}

// join connects to a room and waits to be let in.
func (n *node) join(g guest, code, query string) *client {
	n.t.Helper()
	c := n.connect(g, "/api/v1/rooms/"+code+"/ws"+query)
	c.awaitRoom(func(room) bool { return true })
	return c
}

func (c *client) listen() {
	defer close(c.closed)
	for {
		_, data, err := c.conn.Read(context.Background())
		if err != nil {
			c.status = websocket.CloseStatus(err)
			return
		}
		m := message{raw: string(data)}
		if err := json.Unmarshal(data, &m); err != nil {
			m.Type = "undecodable"
		}
		c.mu.Lock()
		c.heard, c.unread = append(c.heard, m), append(c.unread, m)
		c.mu.Unlock()
		select {
		case c.arrived <- struct{}{}:
		default:
		}
	}
}

func (c *client) send(v any) {
	c.t.Helper()
	check(c.t, c.conn.Write(context.Background(), websocket.MessageText, encode(c.t, v)))
}

func (c *client) ready() { c.t.Helper(); c.send(obj{"type": "ready", "ready": true}) }

// hangUp ends the connection as a closed tab does.
func (c *client) hangUp() {
	_ = c.conn.CloseNow()
	<-c.closed
}

// wait returns once found, which is called under the lock, reports true.
func (c *client) wait(what string, found func() bool) {
	c.t.Helper()
	timeout := time.NewTimer(patience)
	defer timeout.Stop()
	for failure := ""; ; {
		c.mu.Lock()
		ok := found()
		c.mu.Unlock()
		if ok {
			return
		}
		if failure != "" {
			heard := c.all("")
			for _, m := range heard[max(len(heard)-4, 0):] {
				c.t.Logf("heard %.300s", m.raw)
			}
			c.t.Fatalf("waiting for %s: %s", what, failure)
		}
		select {
		case <-c.arrived:
		case <-c.closed:
			failure = "closed with " + c.status.String()
		case <-timeout.C:
			failure = "timed out"
		}
	}
}

// await returns the oldest unread message of one of those types.
func (c *client) await(types ...string) (m message) {
	c.t.Helper()
	c.wait(types[0], func() bool {
		i := slices.IndexFunc(c.unread, func(m message) bool { return slices.Contains(types, m.Type) })
		if i >= 0 {
			m = c.unread[i]
			c.unread = slices.Delete(c.unread, i, i+1)
		}
		return i >= 0
	})
	return m
}

// awaitRoom waits until the latest room message satisfies want.
func (c *client) awaitRoom(want func(room) bool) (r room) {
	c.t.Helper()
	c.wait("the room to change", func() bool {
		for _, m := range slices.Backward(c.heard) {
			if m.Type == "room" {
				r = m.Room
				return want(r)
			}
		}
		return false
	})
	return r
}

func (c *client) awaitPhase(phase string) room {
	c.t.Helper()
	return c.awaitRoom(func(r room) bool { return r.Phase == phase })
}

// awaitProgress waits to hear that a racer has that many cards left.
func (c *client) awaitProgress(playerID string, left int) {
	c.t.Helper()
	for {
		for _, r := range c.await("progress").Racers {
			if r.PlayerID == playerID && r.Left == left {
				return
			}
		}
	}
}

func (c *client) awaitClose() int {
	c.t.Helper()
	select {
	case <-c.closed:
	case <-time.After(patience):
		c.t.Fatal("the socket stayed open")
	}
	return int(c.status)
}

// all returns every message of a type so far, or of any type for "".
func (c *client) all(kind string) []message {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(c.heard), func(m message) bool { return kind != "" && m.Type != kind })
}

// refused sends a message and checks the code of the error that answers it.
func (c *client) refused(v any, code string) message {
	c.t.Helper()
	c.send(v)
	m := c.await("error")
	equal(c.t, "the error for "+string(encode(c.t, v)), m.Code, code)
	return m
}

// awaitBoard takes the next board as the client's own.
func (c *client) awaitBoard() message {
	c.t.Helper()
	m := c.await("board")
	c.adopt(m)
	return m
}

// adopt continues from a board.
func (c *client) adopt(m message) {
	c.t.Helper()
	game, err := engine.GameByID(c.awaitRoom(func(r room) bool { return r.Race.ID == m.RaceID }).Race.Game)
	check(c.t, err)
	c.position, err = game.NewPosition(m.Opening)
	check(c.t, err)
	for _, play := range m.Line {
		c.position, err = c.position.Apply(play)
		check(c.t, err)
	}
	equal(c.t, "the board's position", m.Layout, c.position.Layout())
	c.raceID, c.seq, c.epoch = m.RaceID, m.Seq, m.Epoch
}

// next returns the client's next move, without sending it.
func (c *client) next(action string, cards ...engine.Card) obj {
	return obj{"type": "move", "raceId": c.raceID, "seq": c.seq + 1, "epoch": c.epoch, "action": action, "cards": cards}
}

// do makes a move that must be acknowledged.
func (c *client) do(action string, cards ...engine.Card) message {
	c.t.Helper()
	c.send(c.next(action, cards...))
	return c.awaitAck()
}

func (c *client) awaitAck() message {
	c.t.Helper()
	m := c.await("ack", "error")
	c.seq++
	if m.Type != "ack" || m.Seq != c.seq {
		c.t.Fatalf("move %d: got %s", c.seq, m.raw)
	}
	return m
}

func (c *client) play(plays ...engine.Play) {
	c.t.Helper()
	for _, play := range plays {
		var err error
		c.position, err = c.position.Apply(play)
		check(c.t, err)
		move := c.next(string(play.Action()), play.Cards()...)
		if to, ok := play.To(); ok {
			move["to"] = to
		}
		c.send(move)
		ack, want := c.awaitAck(), c.position.Layout()
		if play.Action() == engine.Remove && rulebook.Of(c.position.Game()).Mechanics.Stock != rulebook.Refill {
			want = engine.Layout{}
		}
		equal(c.t, "cards left", ack.Left, c.position.Left())
		equal(c.t, "the position in the ack of "+play.String(), ack.Layout, want)
	}
}

// solution returns a line that clears the client's board.
func (c *client) solution() []engine.Play {
	c.t.Helper()
	s, err := solver.Solve(c.t.Context(), c.position)
	check(c.t, err)
	equal(c.t, "the verdict on a raced deal", s.Verdict, solver.Winnable)
	return s.Line
}

func (c *client) advance(pairs int) { c.t.Helper(); c.play(c.solution()[:pairs]...) }

func (c *client) clear() { c.t.Helper(); c.play(c.solution()...) }

// blunder returns a line that leads from the client's board to a dead end.
func (c *client) blunder() []engine.Play { return c.stumble(1) }

// stumble is blunder, by another way for each seed.
func (c *client) stumble(seed uint64) []engine.Play {
	random := rand.New(rand.NewPCG(seed, 2))
	for {
		var line []engine.Play
		p := c.position
		for p.Left() > 0 && !p.DeadEnd() {
			plays := p.Plays(nil)
			line = append(line, plays[random.IntN(len(plays))])
			p, _ = p.Apply(line[len(line)-1])
		}
		if p.DeadEnd() {
			return line
		}
	}
}
