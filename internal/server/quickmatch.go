package server

import (
	"context"
	"net/http"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/server/livetopic"
)

type seatRequest struct {
	Learning bool `json:"learning"`
}

func (s *Server) takeSeat(r *http.Request, p player.Player, body seatRequest) (wire.Room, error) {
	return s.Lobby.TakeSeat(r.Context(), p, r.PathValue("code"), body.Learning)
}

func (s *Server) warmUp(r *http.Request, p player.Player, _ struct{}) (wire.Room, error) {
	return s.Lobby.WarmUp(r.Context(), p, r.PathValue("code"))
}

func (s *Server) getActivity(w http.ResponseWriter, r *http.Request) error {
	activity, err := s.Lobby.Activity(r.Context())
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, activity)
}

// activitySource is the live form of getActivity.
func (s *Server) activitySource() livetopic.Source {
	return livetopic.Source{
		Key:       "activity",
		Subscribe: s.Lobby.OnActivityChange,
		Read: func(ctx context.Context) ([]byte, error) {
			activity, err := s.Lobby.Activity(ctx)
			return wire.ActivityMessage(activity), err
		},
	}
}
