package server_test

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/protocol/apidoc"
	"github.com/impatience-race/impatience/internal/protocol/apidoc/conform"
)

// The harness passes every answer and frame through these three checks, so each
// test of this package also holds the server to its published descriptions.

func (n *node) checkExchange(req *http.Request, sent []byte, resp *http.Response, answer []byte) {
	n.t.Helper()
	if err := conform.Exchange(req, sent, resp, answer); err != nil {
		n.t.Errorf("%s %s departs from openapi.json: %v", req.Method, req.URL.Path, err)
	}
}

func (n *node) checkHandshake(resp *http.Response) {
	n.t.Helper()
	var answer []byte
	if resp.Body != nil {
		answer, _ = io.ReadAll(resp.Body)
	}
	n.checkExchange(resp.Request, nil, resp, answer)
}

// checkFrames runs once a test is over, so that it slows nothing the test times.
func (c *client) checkFrames(path string) {
	side := conform.RoomServer
	if strings.HasPrefix(path, "/api/v1/live") {
		side = conform.LiveServer
	}
	for _, m := range c.all("") {
		if err := side.Check(m.Type, []byte(m.raw)); err != nil {
			c.t.Errorf("a frame departs from messages.schema.json: %v", err)
			return
		}
	}
}

func TestDescriptionsAreServed(t *testing.T) {
	inFakeTime(t, func(w *world) {
		for name, want := range map[string][]byte{"openapi.json": apidoc.OpenAPI(), "messages.schema.json": apidoc.Messages()} {
			equal(w.t, name, w.a.call("GET", "/api/v1/"+name, nil).body, want)
		}
	})
}

func TestEachGameIsServedWithItsMatches(t *testing.T) {
	inFakeTime(t, func(w *world) {
		for _, game := range engine.Games() {
			got := answer[struct {
				Game struct {
					Mechanics struct{ Matches [][]engine.Card }
				}
			}](w.a, "GET", "/api/v1/games/"+game.ID(), nil)
			equal(w.t, "the matches of "+game.ID(), got.Game.Mechanics.Matches, game.Matches())
		}
	})
}

func TestSocketsUnderstandTheExampleMessages(t *testing.T) {
	inFakeTime(t, func(w *world) {
		var schema struct {
			Defs map[string]struct{ Examples []json.RawMessage } `json:"$defs"`
		}
		check(w.t, json.Unmarshal(apidoc.Messages(), &schema))
		try := func(side conform.Side, connect func() *client) {
			for _, name := range side.Types() {
				for _, example := range schema.Defs[name].Examples {
					c := connect()
					c.send(example)
					if name == "LeaveMessage" {
						equal(w.t, "the close code", c.awaitClose(), 4503)
						continue
					}
					c.send(obj{"type": "ping", "t": "last"})
					if m := c.await("error", "pong"); m.Code == "bad_message" || m.Code == "bad_request" {
						w.t.Errorf("%s is answered with %s", example, m.raw)
					}
				}
			}
		}
		try(conform.LiveClient, func() *client { return w.a.connect(guest{}, "/api/v1/live") })
		try(conform.RoomClient, func() *client {
			_, clients := w.gather(obj{"game": "pyramid"}, "Ada")
			return clients[0]
		})
	})
}
