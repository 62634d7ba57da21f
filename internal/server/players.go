package server

import (
	"net/http"
	"strings"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/refusal"
	"github.com/impatience-race/impatience/internal/usertext"
)

const (
	cookieName = "impatience_token"
	// cookieAge is the longest that browsers allow. Each visit starts it again.
	cookieAge = 400 * 24 * 60 * 60
)

// identify returns who is asking, or the zero Player for a stranger. An unknown
// cookie makes a stranger, since it may be from a store that has been replaced;
// an unknown bearer token is an error, since its program should hear of it.
func (s *Server) identify(r *http.Request) (player.Player, error) {
	if header := r.Header.Get("Authorization"); header != "" {
		// Any other scheme belongs to a proxy in front of the site.
		if scheme, token, _ := strings.Cut(header, " "); strings.EqualFold(scheme, "Bearer") {
			return s.players.Authenticate(r.Context(), strings.TrimSpace(token))
		}
	}
	token := cookieToken(r)
	if token == "" {
		return player.Player{}, nil
	}
	p, err := s.players.Authenticate(r.Context(), token)
	if refusal.CodeOf(err) == refusal.Unauthorized {
		return player.Player{}, nil
	}
	return p, err
}

// requirePlayer is identify for routes that strangers may not use.
func (s *Server) requirePlayer(r *http.Request) (player.Player, error) {
	p, err := s.identify(r)
	if err == nil && p.ID == "" {
		err = refusal.New(refusal.Unauthorized, "This needs a player's token; POST /api/v1/players makes one.")
	}
	return p, err
}

func cookieToken(r *http.Request) string {
	if cookie, err := r.Cookie(cookieName); err == nil {
		return cookie.Value
	}
	return ""
}

func (s *Server) setCookie(w http.ResponseWriter, r *http.Request, token string) {
	http.SetCookie(w, &http.Cookie{
		Name:     cookieName,
		Value:    token,
		Path:     "/",
		MaxAge:   cookieAge,
		HttpOnly: true,
		Secure:   s.isHTTPS(r),
		SameSite: http.SameSiteLaxMode,
	})
}

func (s *Server) createPlayer(w http.ResponseWriter, r *http.Request) error {
	body := struct {
		Name string `json:"name"`
	}{usertext.SuggestName()}
	if err := readBody(w, r, &body); err != nil {
		return err
	}
	if err := s.limits.allow(s.clientAddr(r), newPlayers); err != nil {
		return err
	}
	p, token, err := s.players.Create(r.Context(), body.Name)
	if err != nil {
		return err
	}
	s.setCookie(w, r, token)
	return respond(w, http.StatusCreated, object{"player": p, "token": token})
}

func (s *Server) getPlayer(w http.ResponseWriter, r *http.Request) error {
	p, err := s.players.Get(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, object{"player": p})
}

func (s *Server) getMe(w http.ResponseWriter, r *http.Request) error {
	p, err := s.identify(r)
	if err != nil {
		return err
	}
	if p.ID == "" {
		return respond(w, http.StatusOK, object{"player": nil, "suggestedName": usertext.SuggestName()})
	}
	if token := cookieToken(r); token != "" {
		s.setCookie(w, r, token)
	}
	return respond(w, http.StatusOK, object{"player": p})
}

func (s *Server) renameMe(w http.ResponseWriter, r *http.Request) error {
	p, err := s.requirePlayer(r)
	if err != nil {
		return err
	}
	var body struct {
		Name string `json:"name"`
	}
	if err := readBody(w, r, &body); err != nil {
		return err
	}
	if p, err = s.players.Rename(r.Context(), p.ID, body.Name); err != nil {
		return err
	}
	return respond(w, http.StatusOK, object{"player": p})
}
