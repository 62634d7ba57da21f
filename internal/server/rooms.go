package server

import (
	"bytes"
	"fmt"
	"net/http"

	"rsc.io/qr"

	"github.com/impatience-race/impatience/internal/lobby"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/rooms"
	"github.com/impatience-race/impatience/internal/wire"
)

// roomMaker is an endpoint that finds or makes a room for a player, from a body
// of type T, within their address's allowance.
func roomMaker[T any](s *Server, status int, find func(*http.Request, player.Player, T) (*lobby.Room, error)) endpoint {
	return func(w http.ResponseWriter, r *http.Request) error {
		account, err := s.requireGoodStanding(r)
		if err != nil {
			return err
		}
		var body T
		if err := readBody(w, r, &body); err != nil {
			return err
		}
		if err := s.limits.allow(s.clientAddr(r), newRooms); err != nil {
			return err
		}
		room, err := find(r, account.Player, body)
		if err != nil {
			return err
		}
		return s.respondRoom(w, r, status, room)
	}
}

func (s *Server) createRoom(r *http.Request, p player.Player, choices rooms.Choices) (*lobby.Room, error) {
	return s.rooms.Create(r.Context(), p, choices)
}

type gameChoice struct {
	Game string `json:"game"`
}

func (s *Server) quickMatch(r *http.Request, p player.Player, body gameChoice) (*lobby.Room, error) {
	return s.rooms.QuickMatch(r.Context(), p, body.Game)
}

func (s *Server) getRoom(w http.ResponseWriter, r *http.Request) error {
	room, err := s.roomOf(r)
	if err != nil {
		return err
	}
	return s.respondRoom(w, r, http.StatusOK, room)
}

// roomOf returns the room that a request's path names.
func (s *Server) roomOf(r *http.Request) (*lobby.Room, error) {
	code, err := lobby.ParseCode(r.PathValue("code"))
	if err != nil {
		return nil, err
	}
	return s.rooms.Get(r.Context(), code)
}

func (s *Server) respondRoom(w http.ResponseWriter, r *http.Request, status int, room *lobby.Room) error {
	return respond(w, status, object{"room": wire.NewRoom(room, s.store.Now()), "inviteUrl": s.inviteURL(r, room)})
}

func (s *Server) inviteURL(r *http.Request, room *lobby.Room) string {
	return s.siteURL(r).JoinPath("r", room.Code).String()
}

func (s *Server) getRoomQR(w http.ResponseWriter, r *http.Request) error {
	room, err := s.roomOf(r)
	if err != nil {
		return err
	}
	code, err := qr.Encode(s.inviteURL(r, room), qr.M)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "image/svg+xml")
	_, _ = w.Write(drawQR(code)) // a client that has gone needs no answer
	return nil
}

func drawQR(code *qr.Code) []byte {
	const margin = 4 // the quiet zone that scanners need, in modules
	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[1]d" shape-rendering="crispEdges">`+
		`<rect width="%[1]d" height="%[1]d" fill="#fff"/><path d="`, code.Size+2*margin)
	for y := range code.Size {
		for x := range code.Size {
			if code.Black(x, y) {
				fmt.Fprintf(&svg, "M%d %dh1v1h-1z", x+margin, y+margin)
			}
		}
	}
	svg.WriteString(`"/></svg>`)
	return svg.Bytes()
}
