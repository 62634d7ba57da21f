package compat

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
)

const (
	// patience bounds every wait. It is reached only when something is broken.
	patience = time.Minute
	// thought is the time over a move, which is enough for a clear to be ranked.
	thought = 700 * time.Millisecond
)

// tab is someone's socket to a room.
type tab struct {
	*site
	conn   *websocket.Conn
	unread []object

	raceID string
	seq    int
	line   []engine.Position // from the opening to the board
}

// connect opens a socket, whether or not the room will have it.
func (s *site) connect(as guest, code, query string) *tab {
	s.t.Helper()
	options := &websocket.DialOptions{HTTPClient: s.front.Client(), HTTPHeader: as.header()}
	conn, _, err := websocket.Dial(s.t.Context(), s.front.URL+"/api/v1/rooms/"+code+"/ws"+query, options) //nolint:bodyclose // Dial closes it.
	check(s.t, err)
	conn.SetReadLimit(-1)
	s.tabs = append(s.tabs, &tab{site: s, conn: conn})
	return s.tabs[len(s.tabs)-1]
}

// join is connect for someone who is let in.
func (s *site) join(as guest, code string) *tab {
	s.t.Helper()
	return s.connect(as, code, "?tab=first").sync()
}

// attempt begins or resumes an attempt at a sealed deal, and waits out the countdown.
func (s *site) attempt(as guest, path, game string) *tab {
	s.t.Helper()
	room := at[object](s.post(as, path, nil), "room")
	s.reach(at[float64](room, "race", "startsAt"))
	return s.join(as, at[string](room, "code")).takeBoard(game)
}

func (s *site) attemptRound(as guest, cup string, round int, game string) *tab {
	s.t.Helper()
	return s.attempt(as, fmt.Sprintf("cups/%s/rounds/%d/attempt", cup, round), game)
}

func (s *site) cupRoom(cup string) string { return at[string](s.get("cups/"+cup), "cup", "roomCode") }

func (s *site) closeTabs() {
	for _, c := range s.tabs {
		_ = c.conn.CloseNow()
	}
	s.tabs = nil
}

// await returns the oldest unread message of a type. An error that is not awaited fails the test.
func (c *tab) await(kind string) object {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), patience)
	defer cancel()
	for {
		if i := slices.IndexFunc(c.unread, func(m object) bool { return m["type"] == kind }); i >= 0 {
			m := c.unread[i]
			c.unread = slices.Delete(c.unread, i, i+1)
			return m
		}
		var m object
		if err := wsjson.Read(ctx, c.conn, &m); err != nil || m["type"] == "error" && kind != "error" {
			c.t.Fatalf("waiting for %s: got %v, %v", kind, m, err)
		}
		c.unread = append(c.unread, m)
	}
}

// send returns once the server has dealt with a message.
func (c *tab) send(kind string, fields object) {
	c.t.Helper()
	message := object{"type": kind}
	maps.Copy(message, fields)
	check(c.t, wsjson.Write(c.t.Context(), c.conn, message))
	c.sync()
}

func (c *tab) leave() {
	c.t.Helper()
	check(c.t, wsjson.Write(c.t.Context(), c.conn, object{"type": "leave"}))
	for wsjson.Read(c.t.Context(), c.conn, new(object)) == nil { //nolint:revive // The server closes the socket when it is done.
	}
}

func (c *tab) sync() *tab {
	c.t.Helper()
	check(c.t, wsjson.Write(c.t.Context(), c.conn, object{"type": "ping", "t": 0}))
	c.await("pong")
	return c
}

// start has everyone ready up, and take their board of a game.
func start(game string, racers ...*tab) {
	racers[0].t.Helper()
	for _, c := range racers {
		c.send("ready", object{"ready": true})
	}
	for _, c := range racers {
		c.takeBoard(game)
	}
}

// startRound has the host begin a round of a live cup, and everyone take their board.
func (c *tab) startRound(round float64, game string, others ...*tab) {
	c.t.Helper()
	for at[float64](c.await("room"), "room", "cup", "nextRound") != round { //nolint:revive // The last round is counted a moment after its result.
	}
	c.send("start", nil)
	for _, racer := range append(others, c) {
		racer.takeBoard(game)
	}
}

// takeBoard waits for a board of a game, and plays on from it.
func (c *tab) takeBoard(gameID string) *tab {
	c.t.Helper()
	board := recast[struct {
		RaceID  string
		Seq     int
		Opening engine.Layout
		Line    []engine.Play
	}](c.t, c.await("board"))
	game, err := engine.GameByID(gameID)
	check(c.t, err)
	opening, err := game.NewPosition(board.Opening)
	check(c.t, err)
	c.raceID, c.seq, c.line = board.RaceID, board.Seq, []engine.Position{opening}
	for _, play := range board.Line {
		c.apply(play)
	}
	return c
}

// result waits for the end of the race, passing over that of the room's last.
func (c *tab) result() object {
	c.t.Helper()
	for {
		if m := c.await("result"); m["raceId"] == c.raceID {
			return m
		}
	}
}

func (c *tab) position() engine.Position { return c.line[len(c.line)-1] }

func (c *tab) apply(play engine.Play) {
	c.t.Helper()
	next, err := c.position().Apply(play)
	check(c.t, err)
	c.line = append(c.line, next)
}

// move makes the next move at once, and returns its ack.
func (c *tab) move(move object) object {
	c.t.Helper()
	c.seq++
	move["raceId"], move["seq"] = c.raceID, c.seq
	c.send("move", move)
	return c.await("ack")
}

// do takes one of the race's own actions, and waits out any freeze.
func (c *tab) do(action string) {
	c.t.Helper()
	c.pass(thought)
	ack := c.move(object{"action": action})
	c.reach(at[float64](ack, "frozenUntil"))
	switch action {
	case "undo":
		c.line = c.line[:len(c.line)-1]
	case "restart":
		c.line = c.line[:1]
	case "rescue":
		c.line = c.line[:1+int(at[float64](ack, "rescued", "kept"))]
	}
}

// play makes plays, with a pause before each.
func (c *tab) play(pause time.Duration, plays ...engine.Play) {
	c.t.Helper()
	for _, play := range plays {
		c.pass(pause)
		c.apply(play)
		c.move(recast[object](c.t, play))
	}
}

func (c *tab) solution() []engine.Play {
	c.t.Helper()
	solution, err := solver.Solve(c.t.Context(), c.position())
	if err != nil || solution.Verdict != solver.Winnable {
		c.t.Fatalf("the board is %v: %v", solution.Verdict, err)
	}
	return solution.Line
}

func (c *tab) advance(plays int) { c.t.Helper(); c.play(thought, c.solution()[:plays]...) }

func (c *tab) clear() { c.t.Helper(); c.play(thought, c.solution()...) }
