package server

import (
	"net/http"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/wire"
)

// admitMaker authenticates a request to make a room or a cup, reads its body, and counts it against the address's rate limit.
func (s *Server) admitMaker(w http.ResponseWriter, r *http.Request, body any) (player.Account, error) {
	account, err := s.requireUnbanned(r)
	if err != nil {
		return player.Account{}, err
	}
	if err := readBody(w, r, body); err != nil {
		return player.Account{}, err
	}
	return account, s.limits.allow(s.clientAddr(r), newRooms)
}

// roomMaker is an endpoint that finds or makes a room for a player, from a body
// of type T, within their address's rate limit.
func roomMaker[T any](s *Server, status int, find func(*http.Request, player.Player, T) (wire.Room, error)) endpoint {
	return func(w http.ResponseWriter, r *http.Request) error {
		var body T
		account, err := s.admitMaker(w, r, &body)
		if err != nil {
			return err
		}
		room, err := find(r, account.Player, body)
		if err != nil {
			return err
		}
		return s.respondRoom(w, r, status, room)
	}
}

func (s *Server) createRoom(r *http.Request, p player.Player, choices wire.Choices) (wire.Room, error) {
	return s.Lobby.Create(r.Context(), p, choices)
}

type gameChoice struct {
	Game string `json:"game"`
}

func (s *Server) quickMatch(r *http.Request, p player.Player, body gameChoice) (wire.Room, error) {
	return s.Lobby.QuickMatch(r.Context(), p, body.Game)
}

func (s *Server) getRoom(w http.ResponseWriter, r *http.Request) error {
	room, err := s.roomOf(r)
	if err != nil {
		return err
	}
	return s.respondRoom(w, r, http.StatusOK, room)
}

func (s *Server) getRemoved(w http.ResponseWriter, r *http.Request) error {
	account, err := s.requirePlayer(r)
	if err != nil {
		return err
	}
	removed, err := s.Lobby.Removed(r.Context(), r.PathValue("code"), account.ID)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, object{"players": removed})
}

func (s *Server) getEarlier(w http.ResponseWriter, r *http.Request) error {
	account, err := s.requirePlayer(r)
	if err != nil {
		return err
	}
	runs, err := s.Lobby.Earlier(r.Context(), r.PathValue("code"), account.ID)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, object{"runs": runs})
}

func (s *Server) getMyRooms(w http.ResponseWriter, r *http.Request) error {
	account, err := s.requirePlayer(r)
	if err != nil {
		return err
	}
	rooms, err := s.Lobby.MyRooms(r.Context(), account.ID)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, object{"rooms": rooms})
}

func (s *Server) forgetRoom(w http.ResponseWriter, r *http.Request) error {
	account, err := s.requirePlayer(r)
	if err != nil {
		return err
	}
	if err := s.Lobby.ForgetRoom(r.Context(), account.ID, r.PathValue("code")); err != nil {
		return err
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

// roomOf returns the room that a request's path names.
func (s *Server) roomOf(r *http.Request) (wire.Room, error) {
	return s.Lobby.Get(r.Context(), r.PathValue("code"))
}

func (s *Server) respondRoom(w http.ResponseWriter, r *http.Request, status int, room wire.Room) error {
	return respond(w, status, object{"room": room, "inviteUrl": s.inviteURL(r, room)})
}

func (s *Server) inviteURL(r *http.Request, room wire.Room) string {
	return s.shareURL(r, "r", room.Code)
}
