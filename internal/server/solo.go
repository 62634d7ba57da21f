package server

import (
	"net/http"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/wire"
)

type soloRequest struct {
	wire.Choices
	Fresh bool    `json:"fresh"`
	Ghost *runRef `json:"ghost"`
	From  *runRef `json:"from"`
}

// runRef names a run of a finished race, and a point in it.
type runRef struct {
	RaceID   string `json:"raceId"`
	PlayerID string `json:"playerId"`
	Seq      int    `json:"seq"`
}

func (s *Server) playSolo(r *http.Request, p player.Player, body soloRequest) (wire.Room, error) {
	switch {
	case body.Ghost != nil:
		return s.Lobby.RaceGhost(r.Context(), p, body.Ghost.RaceID, body.Ghost.PlayerID)
	case body.From != nil:
		return s.Lobby.Practise(r.Context(), p, body.From.RaceID, body.From.PlayerID, body.From.Seq)
	default:
		return s.Lobby.PlaySolo(r.Context(), p, body.Choices, body.Fresh)
	}
}

func (s *Server) giveUp(w http.ResponseWriter, r *http.Request) error {
	account, err := s.requirePlayer(r)
	if err != nil {
		return err
	}
	if err := s.Lobby.GiveUp(r.Context(), account.ID, r.PathValue("id")); err != nil {
		return err
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}
