package server

import (
	"net/http"

	"github.com/impatience-race/impatience/internal/deal/daily"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/wire"
)

func (s *Server) playDaily(r *http.Request, p player.Player, _ struct{}) (wire.Room, error) {
	game, err := gameOf(r.PathValue("game"))
	if err != nil {
		return wire.Room{}, err
	}
	return s.Lobby.PlayDaily(r.Context(), p, game)
}

func (s *Server) getDaily(w http.ResponseWriter, r *http.Request) error {
	game, err := gameOf(r.PathValue("game"))
	if err != nil {
		return err
	}
	account, err := s.identify(r)
	if err != nil {
		return err
	}
	status, err := s.Lobby.Daily(r.Context(), account.ID, game)
	if err != nil {
		return err
	}
	var attempt object
	if status.RoomCode != "" {
		attempt = object{"roomCode": status.RoomCode, "raceId": status.RaceID, "standing": status.Standing}
	}
	return respond(w, http.StatusOK, object{
		"day":     status.Day,
		"now":     status.Now.UnixMilli(),
		"nextAt":  daily.Next(status.Now).UnixMilli(),
		"attempt": attempt,
	})
}
