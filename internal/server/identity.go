package server

import (
	"net/http"
	"strings"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

var errNoToken = refusal.New(refusal.Unauthorized, "This needs a player's token; POST /api/v1/players makes one.")

// caller returns the player behind a request or a socket, or why there is none who is not banned.
type caller func() (player.Account, error)

// identify returns who is asking, or the zero Account for a stranger. An unknown
// cookie makes a stranger, since it may be from another site on this host;
// an unknown bearer token is an error, since its program should hear of it.
func (s *Server) identify(r *http.Request) (player.Account, error) {
	if account := passOf(r).account; account.ID != "" {
		return account, nil
	}
	if token, ok := bearerToken(r); ok {
		return s.Players.Authenticate(r.Context(), token)
	}
	for _, token := range cookieTokens(r) {
		if account, err := s.Players.Authenticate(r.Context(), token); refusal.CodeOf(err) != refusal.Unauthorized {
			return account, err
		}
	}
	return player.Account{}, nil
}

// requirePlayer is identify for routes that strangers may not use.
func (s *Server) requirePlayer(r *http.Request) (player.Account, error) {
	account, err := s.identify(r)
	switch {
	case err != nil || account.ID != "":
		return account, err
	case s.isPrivate():
		return account, errPrivate
	}
	return account, errNoToken
}

// requireUnbanned is requirePlayer for routes that the banned may not use.
func (s *Server) requireUnbanned(r *http.Request) (player.Account, error) {
	account, err := s.requirePlayer(r)
	if err == nil {
		err = account.CheckNotBanned()
	}
	return account, err
}

// bearerToken ignores any other scheme, which belongs to a proxy in front of the site.
func bearerToken(r *http.Request) (string, bool) {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.TrimSpace(token), strings.EqualFold(scheme, "Bearer")
}
