package apiclient

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
)

// Site is an installation of Impatience.
type Site struct {
	// Nodes are base URLs, such as http://127.0.0.1:8080, in order of preference.
	Nodes []string
	HTTP  *http.Client
}

// Player is a guest and their credential.
type Player struct{ ID, Token string }

// Settings are the choices for a new room. The server picks those left zero.
type Settings struct {
	Game       string `json:"game"`
	Difficulty string `json:"difficulty,omitzero"`
	Seats      int    `json:"seats,omitzero"`
	Rated      bool   `json:"rated,omitzero"`
	TimeLimitS int    `json:"timeLimitS,omitzero"`
}

// NewPlayer makes a guest.
func (s Site) NewPlayer(ctx context.Context) (Player, error) {
	var answer struct {
		Player struct{ ID string }
		Token  string
	}
	err := s.Call(ctx, http.MethodPost, "/api/v1/players", Player{}, struct{}{}, &answer)
	return Player{answer.Player.ID, answer.Token}, err
}

// NewRoom makes a private room and returns its code.
func (s Site) NewRoom(ctx context.Context, host Player, settings Settings) (string, error) {
	return s.room(ctx, "/api/v1/rooms", host, settings)
}

// QuickMatch holds a seat, ready, in a public room and returns its code. It is safe to repeat.
func (s Site) QuickMatch(ctx context.Context, p Player, game string) (string, error) {
	return s.room(ctx, "/api/v1/quick-match", p, object{"game": game})
}

// Daily begins the player's attempt at today's deal and returns its room's code. It is safe to repeat.
func (s Site) Daily(ctx context.Context, p Player, game string) (string, error) {
	return s.room(ctx, "/api/v1/daily/"+game, p, nil)
}

// Solo opens a game for one, by any of that route's bodies, and returns its room's code.
func (s Site) Solo(ctx context.Context, p Player, body any) (string, error) {
	return s.room(ctx, "/api/v1/solo", p, body)
}

func (s Site) room(ctx context.Context, path string, as Player, body any) (string, error) {
	var answer struct{ Room struct{ Code string } }
	err := s.Call(ctx, http.MethodPost, path, as, body, &answer)
	return answer.Room.Code, err
}

// Get reads a public route's JSON into answer.
func (s Site) Get(ctx context.Context, path string, answer any) error {
	return s.GetAs(ctx, Player{}, path, answer)
}

// GetAs is Get for what only a certain player may see.
func (s Site) GetAs(ctx context.Context, p Player, path string, answer any) error {
	return s.Call(ctx, http.MethodGet, path, p, nil, answer)
}

// Call asks the first node once, since making a player or a room is not safe to repeat.
// body and answer may be nil.
func (s Site) Call(ctx context.Context, method, path string, as Player, body, answer any) error {
	var content []byte
	if body != nil {
		var err error
		if content, err = json.Marshal(body); err != nil {
			return err
		}
	}
	req, err := http.NewRequestWithContext(ctx, method, s.Nodes[0]+path, bytes.NewReader(content))
	if err != nil {
		return err
	}
	req.Header = as.header()
	req.Header.Set("Content-Type", "application/json")
	resp, err := s.HTTP.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if content, err = io.ReadAll(resp.Body); err != nil {
		return err
	}
	if resp.StatusCode >= http.StatusBadRequest {
		return statusError{resp.StatusCode, fmt.Errorf("%s %s: %s: %s", method, path, resp.Status, bytes.TrimSpace(content))}
	}
	if answer == nil {
		return nil
	}
	return json.Unmarshal(content, answer)
}

type statusError struct {
	status int
	error
}

// Status returns the HTTP status that a call or a socket's handshake failed with, or 0.
func Status(err error) int {
	refused, _ := errors.AsType[statusError](err)
	return refused.status
}

func (p Player) header() http.Header {
	if p.Token == "" {
		return http.Header{}
	}
	return http.Header{"Authorization": {"Bearer " + p.Token}}
}
