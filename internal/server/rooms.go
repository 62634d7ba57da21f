package server

import (
	"net/http"

	"github.com/impatience-race/impatience/internal/lobby"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/rooms"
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
