package server

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"net/http"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// adminRequest is the body of any administration route.
type adminRequest struct {
	PlayerID string `json:"playerId"`
	Banned   *bool  `json:"banned"`
	Name     string `json:"name"`
}

func (s *Server) adminEndpoints() map[string]endpoint {
	return map[string]endpoint{
		"POST /api/v1/admin/races/{id}/remove":   s.admin(s.removeResult),
		"POST /api/v1/admin/players/{id}/ban":    s.admin(s.banPlayer),
		"POST /api/v1/admin/players/{id}/rename": s.admin(s.renamePlayer),
	}
}

// admin makes an endpoint of an action on the thing that the path's id names.
func (s *Server) admin(act func(ctx context.Context, id string, body adminRequest) error) endpoint {
	want := sha256.Sum256([]byte(s.config.AdminToken))
	return func(w http.ResponseWriter, r *http.Request) error {
		if s.config.AdminToken == "" {
			return refusal.New(refusal.NotFound, "Administration is off: this server was started with no --admin-token.")
		}
		token, _ := bearerToken(r)
		if got := sha256.Sum256([]byte(token)); subtle.ConstantTimeCompare(got[:], want[:]) != 1 {
			return refusal.New(refusal.Unauthorized, "That is not this server's admin token.")
		}
		var body adminRequest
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

func (s *Server) removeResult(ctx context.Context, raceID string, body adminRequest) error {
	return s.Moderation.RemoveResult(ctx, raceID, body.PlayerID)
}

func (s *Server) banPlayer(ctx context.Context, id string, body adminRequest) error {
	if body.Banned == nil {
		return refusal.New(refusal.BadRequest, `"banned" must be true or false.`)
	}
	return s.Moderation.Ban(ctx, id, *body.Banned)
}

func (s *Server) renamePlayer(ctx context.Context, id string, body adminRequest) error {
	_, err := s.Players.Edit(ctx, id, player.Edits{Name: &body.Name})
	return err
}
