package main

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/app"
	"github.com/impatience-race/impatience/internal/store/testbed"
)

// deals are winnable, and quick for the bot's search.
var deals = map[string]string{
	"fourteen": "fourteen-6BMT7FA3F6ZX",
	"exit":     "exit-695FPQN1KN21",
	"nestor":   "nestor-VFH978YM9HP0",
	"pyramid":  "pyramid-NM7W8ZS868K9",
	"baroness": "baroness-V8JARWKNQSWM",
	"elevens":  "elevens-MT402KBR1JVA",
}

func TestBotClearsEveryGameByInvitation(t *testing.T) {
	for _, game := range engine.Games() {
		t.Run(game.ID(), func(t *testing.T) {
			ctx, site := serve(t)
			mustClear(ctx, t, invite(ctx, t, site, deals[game.ID()]), "")
		})
	}
}

// No choice loses a winnable deal of Elevens, so any that the server picks will do.
func TestBotOpensItsOwnRoom(t *testing.T) {
	ctx, site := serve(t)
	mustClear(ctx, t, site, "elevens")
}

func TestBotEntersAPrivateSite(t *testing.T) {
	const code = "friday club"
	config := app.DefaultConfig()
	config.JoinCode = code
	ctx, site := serveWith(t, config)
	t.Setenv("IMPATIENCE_JOIN_CODE", code)
	_, err := race(ctx, site, "elevens", 0)
	check(t, err)

	link := invite(ctx, t, site, deals["elevens"])
	t.Setenv("IMPATIENCE_JOIN_CODE", "")
	_, err = race(ctx, link, "", 0)
	check(t, err)
	if _, err = race(ctx, site, "elevens", 0); err == nil || !strings.Contains(err.Error(), "join code") {
		t.Errorf("with no code the bot hears %v, want a refusal that names the join code", err)
	}
}

func TestBotPlaysOnASiteUnderAPath(t *testing.T) {
	config := app.DefaultConfig()
	config.PublicURL = &url.URL{Scheme: "https", Host: "club.test", Path: "/cards"}
	ctx, host := serveWith(t, config)
	mustClear(ctx, t, host+"/cards/", "elevens")
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func serve(t *testing.T) (context.Context, string) {
	t.Helper()
	return serveWith(t, app.DefaultConfig())
}

func serveWith(t *testing.T, config app.Config) (context.Context, string) {
	t.Helper()
	config.Countdown = 10 * time.Millisecond
	node := app.Start(testbed.Embedded(t), config)
	t.Cleanup(node.Close)
	front := httptest.NewServer(node)
	t.Cleanup(front.Close)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	return ctx, front.URL
}

// invite opens a room whose one seat is free, so that it starts when the bot is ready.
func invite(ctx context.Context, t *testing.T, site, deal string) string {
	t.Helper()
	host, err := post(ctx, site+"/api/v1/players", http.Header{}, object{"joinCode": os.Getenv("IMPATIENCE_JOIN_CODE")})
	check(t, err)
	header := http.Header{"Authorization": {"Bearer " + host.Token}}
	room, err := post(ctx, site+"/api/v1/rooms", header, object{"dealCode": deal, "seats": 1})
	check(t, err)
	socket := site + "/api/v1/rooms/" + room.Room.Code + "/ws"
	conn, _, err := websocket.Dial(ctx, socket, &websocket.DialOptions{HTTPHeader: header}) //nolint:bodyclose // Dial closes it.
	check(t, err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	check(t, wsjson.Write(ctx, conn, object{"type": "seat", "seated": false}))
	for {
		_, frame, err := conn.Read(ctx)
		check(t, err)
		if strings.Contains(string(frame), `"role":"watcher"`) {
			return room.InviteURL
		}
	}
}

func mustClear(ctx context.Context, t *testing.T, url, game string) {
	t.Helper()
	raceURL, err := race(ctx, url, game, 0)
	check(t, err)
	resp, err := http.Get(raceURL)
	check(t, err)
	defer resp.Body.Close()
	var result struct{ Standings []struct{ State string } }
	check(t, json.NewDecoder(resp.Body).Decode(&result))
	if len(result.Standings) != 1 || result.Standings[0].State != "cleared" {
		t.Errorf("the standings are %+v, want one clear", result.Standings)
	}
}
