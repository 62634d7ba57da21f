package server

import (
	"bytes"
	"fmt"
	"net/http"

	"rsc.io/qr"

	"github.com/impatience-race/impatience/internal/rooms"
	"github.com/impatience-race/impatience/internal/wire"
	"github.com/impatience-race/impatience/lobby"
)

func (s *Server) createRoom(w http.ResponseWriter, r *http.Request) error {
	p, err := s.requirePlayer(r)
	if err != nil {
		return err
	}
	var choices rooms.Choices
	if err := readBody(w, r, &choices); err != nil {
		return err
	}
	if err := s.limits.allow(s.clientAddr(r), newRooms); err != nil {
		return err
	}
	room, err := s.rooms.Create(r.Context(), p, choices)
	if err != nil {
		return err
	}
	return s.respondRoom(w, r, http.StatusCreated, room)
}

func (s *Server) quickMatch(w http.ResponseWriter, r *http.Request) error {
	p, err := s.requirePlayer(r)
	if err != nil {
		return err
	}
	var body struct {
		Game string `json:"game"`
	}
	if err := readBody(w, r, &body); err != nil {
		return err
	}
	if err := s.limits.allow(s.clientAddr(r), newRooms); err != nil {
		return err
	}
	room, err := s.rooms.QuickMatch(r.Context(), p, body.Game)
	if err != nil {
		return err
	}
	return s.respondRoom(w, r, http.StatusOK, room)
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
