package server

import (
	"net/http"
	"strings"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// Browsers share cookies between the ports of a host, so several sites can have the one
// cookie. It therefore holds a list of tokens, and each site keeps those of the others.
const (
	cookieName      = "impatience_token"
	tokenSeparator  = "|"
	maxCookieTokens = 4
	// cookieAge is the longest that browsers allow. Each visit starts it again.
	cookieAge = 400 * 24 * 60 * 60
)

// cookieTokens returns the tokens in a request's cookie, the latest first.
func cookieTokens(r *http.Request) []string {
	cookie, err := r.Cookie(cookieName)
	if err != nil || cookie.Value == "" {
		return nil
	}
	tokens := strings.Split(cookie.Value, tokenSeparator)
	return tokens[:min(len(tokens), maxCookieTokens)]
}

// otherSitesTokens returns the tokens in a request's cookie that this site does not know.
func (s *Server) otherSitesTokens(r *http.Request) ([]string, error) {
	var others []string
	for _, token := range cookieTokens(r) {
		switch _, err := s.Players.Authenticate(r.Context(), token); {
		case refusal.CodeOf(err) == refusal.Unauthorized:
			others = append(others, token)
		case err != nil:
			return nil, err
		}
	}
	return others, nil
}

// setCookie gives the browser a list of tokens, or takes the cookie away if there are none.
func (s *Server) setCookie(w http.ResponseWriter, r *http.Request, tokens []string) {
	age := cookieAge
	if len(tokens) == 0 {
		age = -1
	}
	http.SetCookie(w, &http.Cookie{
		Name:     cookieName,
		Value:    strings.Join(tokens[:min(len(tokens), maxCookieTokens)], tokenSeparator),
		Path:     s.cookiePath(),
		MaxAge:   age,
		HttpOnly: true,
		Secure:   s.isHTTPS(r),
		SameSite: http.SameSiteLaxMode,
	})
}
