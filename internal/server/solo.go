package server

import (
	"net/http"

	"github.com/impatience-race/impatience/internal/lobby"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/rooms"
)

type soloRequest struct {
	rooms.Choices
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

func (s *Server) playSolo(r *http.Request, p player.Player, body soloRequest) (*lobby.Room, error) {
	ctx := r.Context()
	switch {
	case body.Ghost != nil:
		race, run, err := s.runOf(r, body.Ghost.RaceID, body.Ghost.PlayerID)
		if err != nil {
			return nil, err
		}
		if err := race.CheckOpen(); err != nil {
			return nil, err
		}
		return s.solo.Chase(ctx, p, race.Spec, run)
	case body.From != nil:
		race, run, err := s.runOf(r, body.From.RaceID, body.From.PlayerID)
		if err != nil {
			return nil, err
		}
		runs, err := s.archive.RequireRuns(ctx, race)
		if err != nil {
			return nil, err
		}
		return s.solo.Practise(ctx, p, race.Spec, runs.Run(run.ID), body.From.Seq)
	default:
		return s.solo.Play(ctx, p, body.Choices, body.Fresh)
	}
}
