// Bot makes a guest and runs one race of any game. It knows only what a server
// says of itself at /api/v1/openapi.json and /api/v1/messages.schema.json.
//
//	go run ./examples/bot -game pyramid http://127.0.0.1:8080   # opens a room and races alone
//	go run ./examples/bot http://127.0.0.1:8080/r/K7M2QX        # follows an invite
//
// A private site needs an invite link, or its code in IMPATIENCE_JOIN_CODE.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

type object = map[string]any

// message has the fields that the bot reads, of any frame or HTTP answer.
type message struct {
	Type, Token, InviteURL, RaceID, Code, Message string
	Seq                                           int
	Room                                          struct{ Code string }
	Error                                         struct{ Message string }
	Mechanics                                     mechanics
	position
}

func main() {
	game := flag.String("game", "fourteen", "the game, if the bot opens the room")
	pace := flag.Duration("pace", time.Second, "the pause before each move")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: bot [-game ID] [-pace 1s] SERVER-OR-INVITE-URL")
	}
	raceURL, err := race(context.Background(), flag.Arg(0), *game, *pace)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("The result is at", raceURL)
}

// race enters a room and plays, and returns the address of the result.
func race(ctx context.Context, url, game string, pace time.Duration) (string, error) {
	joinCode := os.Getenv("IMPATIENCE_JOIN_CODE")
	page, _, hasFragment := strings.Cut(url, "#")
	if hasFragment {
		joinCode = url // a private site's invite link stands in for its code
	}
	site, code, invited := strings.Cut(strings.TrimSuffix(page, "/"), "/r/")
	api, header := site+"/api/v1", http.Header{}
	guest, err := post(ctx, api+"/players", header, object{"name": "Example bot", "joinCode": joinCode})
	if err != nil {
		return "", err
	}
	header.Set("Authorization", "Bearer "+guest.Token)
	greeting := object{"type": "ready", "ready": true}
	if !invited {
		opened, err := post(ctx, api+"/rooms", header, object{"game": game})
		if err != nil {
			return "", err
		}
		code = opened.Room.Code
		greeting = object{"type": "start"}
	}
	conn, _, err := websocket.Dial(ctx, api+"/rooms/"+code+"/ws", &websocket.DialOptions{HTTPHeader: header}) //nolint:bodyclose // Dial closes it.
	if err != nil {
		return "", err
	}
	defer conn.CloseNow() //nolint:errcheck // Nothing is left to send.
	conn.SetReadLimit(1 << 20)
	raceID, err := converse(ctx, conn, greeting, pace)
	return api + "/races/" + raceID, err
}

// converse plans on the board, then sends a move for each ack until the result.
func converse(ctx context.Context, conn *websocket.Conn, greeting object, pace time.Duration) (raceID string, err error) {
	var moves []object
	for err = wsjson.Write(ctx, conn, greeting); err == nil; {
		var m message
		if err := wsjson.Read(ctx, conn, &m); err != nil {
			return "", err
		}
		switch {
		case m.Type == "error" && m.Code != "not_racing": // the race may end while a move is on its way
			return "", fmt.Errorf("refused: %s", m.Message)
		case m.Type == "result" && m.RaceID == raceID: // a room that has raced before also tells that result
			return raceID, nil
		case m.Type == "board" && m.RaceID != raceID:
			raceID, moves = m.RaceID, m.Mechanics.plan(m.position)
		case m.Type != "ack":
			continue
		}
		if len(moves) > 0 {
			time.Sleep(pace)
			moves[0]["type"], moves[0]["raceId"], moves[0]["seq"] = "move", raceID, m.Seq+1
			err, moves = wsjson.Write(ctx, conn, moves[0]), moves[1:]
		}
	}
	return "", err
}

func post(ctx context.Context, url string, header http.Header, body object) (m message, err error) {
	data, _ := json.Marshal(body)
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, url, bytes.NewReader(data))
	if err != nil {
		return m, err
	}
	req.Header = header
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return m, err
	}
	defer resp.Body.Close()
	err = json.NewDecoder(resp.Body).Decode(&m)
	if resp.StatusCode != http.StatusCreated {
		return m, fmt.Errorf("%s: %s %s", url, resp.Status, m.Error.Message)
	}
	return m, err
}
