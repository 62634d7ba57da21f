package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
)

// migrant plays Exit on whichever server holds their data.
type migrant struct {
	t         *testing.T
	server    booted
	id, token string
}

func newMigrant(t *testing.T, server booted) *migrant {
	t.Helper()
	s := &migrant{t: t, server: server}
	var made struct {
		Player struct{ ID string }
		Token  string
	}
	s.ok(json.Unmarshal([]byte(server.call(t, "POST", "/api/v1/players")), &made))
	s.id, s.token = made.Player.ID, made.Token
	return s
}

func (s *migrant) ok(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// sitting is a socket on a game, and the plays that would clear it.
type sitting struct {
	*migrant
	conn   *websocket.Conn
	raceID string
	seq    int
	line   []engine.Play
}

type migrantMessage struct {
	Type, RaceID string
	Seq          int
	Opening      engine.Layout
	Line         []engine.Play
}

func (s *migrant) header() http.Header {
	return http.Header{"Authorization": {"Bearer " + s.token}, "Content-Type": {"application/json"}}
}

// room asks a route for a room, and returns its code.
func (s *migrant) room(route, body string) string {
	s.t.Helper()
	req, err := http.NewRequestWithContext(s.t.Context(), http.MethodPost, s.server.url+"/api/v1/"+route, strings.NewReader(body))
	s.ok(err)
	req.Header = s.header()
	resp, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(req)
	s.ok(err)
	defer resp.Body.Close()
	var opened struct{ Room struct{ Code string } }
	s.ok(json.NewDecoder(resp.Body).Decode(&opened))
	return opened.Room.Code
}

func (s *migrant) join(code string) *sitting {
	s.t.Helper()
	address := s.server.url + "/api/v1/rooms/" + code + "/ws"
	conn, _, err := websocket.Dial(s.t.Context(), address, &websocket.DialOptions{HTTPHeader: s.header()}) //nolint:bodyclose // Dial closes it.
	s.ok(err)
	g := &sitting{migrant: s, conn: conn}
	s.t.Cleanup(g.hangUp)
	g.await("room")
	return g
}

// sit resumes the unfinished solo game, or begins one.
func (s *migrant) sit() *sitting {
	s.t.Helper()
	g := s.join(s.room("solo", `{"game":"exit","difficulty":"easy"}`))
	g.awaitBoard()
	return g
}

// challenge removes some pairs against the ghost of a run, and resigns. Unlike a clear, that
// reaches a board however fast it is played.
func (s *migrant) challenge(run *sitting, pairs int) {
	s.t.Helper()
	g := s.join(s.room("solo", fmt.Sprintf(`{"ghost":{"raceId":%q,"playerId":%q}}`, run.raceID, run.id)))
	defer g.hangUp()
	g.awaitBoard()
	g.play(pairs)
	g.send(map[string]any{"type": "move", "raceId": g.raceID, "seq": g.seq + 1, "action": "resign"})
	g.await("result")
}

func (g *sitting) send(message map[string]any) {
	g.t.Helper()
	g.ok(wsjson.Write(g.t.Context(), g.conn, message))
}

func (g *sitting) awaitBoard() {
	g.t.Helper()
	board := g.await("board")
	game, err := engine.GameByID("exit")
	g.ok(err)
	position, err := game.NewPosition(board.Opening)
	g.ok(err)
	for _, play := range board.Line {
		position, err = position.Apply(play)
		g.ok(err)
	}
	solution, err := solver.Solve(g.t.Context(), position)
	g.ok(err)
	g.raceID, g.seq, g.line = board.RaceID, board.Seq, solution.Line
}

func (g *sitting) hangUp() { _ = g.conn.CloseNow() }

func (g *sitting) await(kind string) migrantMessage {
	g.t.Helper()
	ctx, cancel := context.WithTimeout(g.t.Context(), time.Minute)
	defer cancel()
	for {
		var raw json.RawMessage
		var m migrantMessage
		g.ok(wsjson.Read(ctx, g.conn, &raw))
		g.ok(json.Unmarshal(raw, &m))
		switch m.Type {
		case kind:
			return m
		case "error":
			g.t.Fatalf("waiting for %s: %s", kind, raw)
		}
	}
}

func (g *sitting) play(plays int) {
	g.t.Helper()
	for _, play := range g.line[:plays] {
		g.seq++
		g.send(map[string]any{"type": "move", "raceId": g.raceID, "seq": g.seq, "action": "remove", "cards": play.Cards()})
		g.await("ack")
	}
	g.line = g.line[plays:]
}
