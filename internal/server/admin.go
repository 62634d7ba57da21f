package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"

	"github.com/impatience-race/impatience/internal/moderation/actions"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// adminEndpoint is a route for moderators. byID is the one who asks, or empty for the operator.
type adminEndpoint func(w http.ResponseWriter, r *http.Request, byID string) error

func (s *Server) moderationEndpoints() map[string]endpoint {
	m := s.Moderation
	admin := map[string]adminEndpoint{
		"GET /api/v1/admin/summary":      s.getSummary,
		"GET /api/v1/admin/reports":      s.listReports,
		"GET /api/v1/admin/players":      s.searchPlayers,
		"GET /api/v1/admin/players/{id}": s.getAccount,
		"GET /api/v1/admin/bans":         s.listBans,
		"GET /api/v1/admin/moderators":   s.listModerators,
		"GET /api/v1/admin/log":          s.getLog,

		"POST /api/v1/admin/races/{id}/remove":      logged(s, s.amendResult(actions.RemoveResult)),
		"POST /api/v1/admin/races/{id}/restore":     logged(s, s.amendResult(actions.RestoreResult)),
		"POST /api/v1/admin/players/{id}/ban":       logged(s, playerSwitch("banned", actions.Ban, actions.Unban, m.Ban)),
		"POST /api/v1/admin/players/{id}/boards":    logged(s, playerSwitch("offBoards", actions.TakeOffBoards, actions.PutOnBoards, m.SetOffBoards)),
		"POST /api/v1/admin/players/{id}/reports":   logged(s, playerSwitch("dismissed", actions.Dismiss, actions.Reopen, m.SetDismissed)),
		"POST /api/v1/admin/players/{id}/moderator": logged(s, playerSwitch("moderator", actions.AddModerator, actions.RemoveModerator, m.SetModerator)),
		"POST /api/v1/admin/players/{id}/rename":    logged(s, s.renamePlayer),
		"POST /api/v1/admin/players/{id}/free-name": logged(s, s.freeName),
		"POST /api/v1/admin/cups/{id}/hide":         logged(s, s.hideCup),
		"POST /api/v1/admin/links":                  s.createLink,
	}
	endpoints := map[string]endpoint{
		"POST /api/v1/reports":    s.createReport,
		"POST /api/v1/moderators": s.claimLink,
	}
	for pattern, e := range admin {
		endpoints[pattern] = func(w http.ResponseWriter, r *http.Request) error {
			byID, err := s.requireModerator(r)
			if err != nil {
				return err
			}
			return e(w, r, byID)
		}
	}
	return endpoints
}

// requireModerator returns the id of the moderator who is asking, or "" for the admin token.
func (s *Server) requireModerator(r *http.Request) (string, error) {
	if s.isCrossSite(r) {
		return "", errCrossSite
	}
	token, hasToken := bearerToken(r)
	if hasToken && s.isAdminToken(token) {
		return "", nil
	}
	account, err := s.identify(r)
	if err != nil && refusal.CodeOf(err) != refusal.Unauthorized {
		return "", err
	}
	if account.ID != "" && !account.Banned {
		if moderates, err := s.Moderation.Moderators.Has(r.Context(), account.ID); err != nil || moderates {
			return account.ID, err
		}
	}
	switch {
	case hasToken && account.ID == "" && s.config.AdminToken == "":
		return "", refusal.New(refusal.NotFound, "This server was started with no --admin-token, so only a moderator's own token works.")
	case hasToken:
		return "", refusal.New(refusal.Unauthorized, "That is not this server's admin token, nor a moderator's.")
	case account.ID == "":
		return "", refusal.New(refusal.Unauthorized, "This needs a moderator, or the server's admin token.")
	}
	return "", refusal.New(refusal.Forbidden, "Only a moderator can do that.")
}

func (s *Server) isAdminToken(token string) bool {
	got, want := sha256.Sum256([]byte(token)), sha256.Sum256([]byte(s.config.AdminToken))
	return s.config.AdminToken != "" && subtle.ConstantTimeCompare(got[:], want[:]) == 1
}

// isCrossSite reports whether another site's page made a request. The check in routes lets every GET through.
func (s *Server) isCrossSite(r *http.Request) bool {
	switch r.Header.Get("Sec-Fetch-Site") {
	case "same-origin", "none":
		return false
	case "":
		return !s.isOwnOrigin(r)
	}
	return true
}
