package server

import (
	"net/http"

	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/replay"
	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/match"
)

// raceOf returns a finished race as the asker may see it.
func (s *Server) raceOf(r *http.Request, raceID string) (replay.Race, error) {
	viewer, err := s.identify(r)
	if err != nil {
		return replay.Race{}, err
	}
	return s.Replays.Get(r.Context(), raceID, viewer.ID)
}

// runOf is raceOf, with one racer's standing.
func (s *Server) runOf(r *http.Request, raceID, playerID string) (replay.Race, match.Standing, error) {
	viewer, err := s.identify(r)
	if err != nil {
		return replay.Race{}, match.Standing{}, err
	}
	return s.Replays.GetRun(r.Context(), raceID, playerID, viewer.ID)
}

func (s *Server) getChallenge(w http.ResponseWriter, r *http.Request) error {
	p, err := parsePage(r.URL.Query())
	if err != nil {
		return err
	}
	race, run, err := s.runOf(r, r.PathValue("id"), r.PathValue("playerId"))
	if err != nil {
		return err
	}
	board := leaderboard.OfChallenge(race.Spec.Game(), race.Spec.ID, run.ID)
	attempts, name, err := s.Stats.ReadBoard(r.Context(), stats.BoardQuery{Board: board, Query: leaderboard.Query{From: p.from, Limit: p.limit}})
	if err != nil {
		return err
	}
	link := s.shareURL(r, "challenge", race.Spec.ID, run.ID)
	return respond(w, http.StatusOK, object{
		"challenge":  wire.NewChallenge(race.Result, run, link, race.ClosedUntil),
		"attempts":   wire.NewAttempts(attempts, name),
		"size":       attempts.Size,
		"nextCursor": p.next(attempts.Size),
	})
}

func (s *Server) keepChallenge(w http.ResponseWriter, r *http.Request) error {
	if _, err := s.requireUnbanned(r); err != nil {
		return err
	}
	race, _, err := s.runOf(r, r.PathValue("id"), r.PathValue("playerId"))
	if err != nil {
		return err
	}
	if err := s.Replays.Keep(r.Context(), race); err != nil {
		return err
	}
	return s.getChallenge(w, r)
}
