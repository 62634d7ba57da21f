package server

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"net/http"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

func (s *Server) adminEndpoints() map[string]endpoint {
	return map[string]endpoint{
		"POST /api/v1/admin/races/{id}/remove":   admin(s, s.removeResult),
		"POST /api/v1/admin/players/{id}/ban":    admin(s, s.banPlayer),
		"POST /api/v1/admin/players/{id}/rename": admin(s, s.renamePlayer),
	}
}

// admin makes an endpoint of an action on the thing that the path's id names, with a body of type T.
func admin[T any](s *Server, act func(ctx context.Context, id string, body T) error) endpoint {
	want := sha256.Sum256([]byte(s.config.AdminToken))
	return func(w http.ResponseWriter, r *http.Request) error {
		if s.config.AdminToken == "" {
			return refusal.New(refusal.NotFound, "Administration is off: this server was started with no --admin-token.")
		}
		token, _ := bearerToken(r)
		if got := sha256.Sum256([]byte(token)); subtle.ConstantTimeCompare(got[:], want[:]) != 1 {
			return refusal.New(refusal.Unauthorized, "That is not this server's admin token.")
		}
		var body T
		if err := readBody(w, r, &body); err != nil {
			return err
		}
		if err := act(r.Context(), r.PathValue("id"), body); err != nil {
			return err
		}
		s.Telemetry.Log.Info("administered", "route", r.Pattern, "id", r.PathValue("id"), "from", s.clientAddr(r))
		w.WriteHeader(http.StatusNoContent)
		return nil
	}
}

// removeResult takes only {} to mean everyone, so that a misspelt or empty "playerId"
// cannot remove a whole race.
func (s *Server) removeResult(ctx context.Context, raceID string, body object) error {
	playerID, _ := body["playerId"].(string)
	if playerID == "" && len(body) > 0 {
		return refusal.New(refusal.BadRequest, `Send {"playerId":"…"} to remove one racer's result, or {} to remove everyone's.`)
	}
	return s.Moderation.RemoveResult(ctx, raceID, playerID)
}

type banRequest struct {
	Banned *bool `json:"banned"`
}

func (s *Server) banPlayer(ctx context.Context, id string, body banRequest) error {
	if body.Banned == nil {
		return refusal.New(refusal.BadRequest, `"banned" must be true or false.`)
	}
	return s.Moderation.Ban(ctx, id, *body.Banned)
}

type renameRequest struct {
	Name string `json:"name"`
}

func (s *Server) renamePlayer(ctx context.Context, id string, body renameRequest) error {
	return s.Players.ForceName(ctx, id, body.Name)
}
