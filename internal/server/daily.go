package server

import (
	"net/http"

	"github.com/impatience-race/impatience/internal/deal/daily"
	"github.com/impatience-race/impatience/internal/lobby"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/wire"
)

func (s *Server) playDaily(r *http.Request, p player.Player, _ struct{}) (*lobby.Room, error) {
	game, err := gameOf(r.PathValue("game"))
	if err != nil {
		return nil, err
	}
	return s.solo.Daily(r.Context(), p, game)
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
	now := s.store.Now()
	room, err := s.solo.Attempt(r.Context(), account.ID, game, daily.Day(now))
	if err != nil {
		return err
	}
	var attempt object
	if room != nil {
		attempt = object{"roomCode": room.Code, "raceId": room.Race.Spec.ID, "standing": nil}
	}
	if room != nil && room.Race.Over {
		race, run, err := s.runOf(r, room.Race.Spec.ID, account.ID)
		if err != nil {
			return err
		}
		attempt["standing"] = wire.NewStanding(race.Spec, run)
	}
	return respond(w, http.StatusOK, object{
		"day":     daily.Day(now),
		"now":     now.UnixMilli(),
		"nextAt":  daily.Next(now).UnixMilli(),
		"attempt": attempt,
	})
}
