package server

import (
	"net/http"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/wire"
)

// signIn is an endpoint that hands out a token for the device that asks, from a body
// of type T, within the address's rate limit.
func signIn[T any](s *Server, admit func(r *http.Request, body T) (player.Player, string, error)) endpoint {
	return func(w http.ResponseWriter, r *http.Request) error {
		var body T
		if err := readBody(w, r, &body); err != nil {
			return err
		}
		if err := s.limits.allow(s.clientAddr(r), newPlayers); err != nil {
			return err
		}
		others, err := s.otherSitesTokens(r)
		if err != nil {
			return err
		}
		p, token, err := admit(r, body)
		if err != nil {
			return err
		}
		s.setCookie(w, r, append([]string{token}, others...))
		return respond(w, http.StatusCreated, object{"player": p, "token": token})
	}
}

type newcomer struct {
	Name     *string `json:"name"`
	TimeZone *string `json:"timeZone"`
	JoinCode string  `json:"joinCode"`
}

func (s *Server) createPlayer(r *http.Request, body newcomer) (player.Player, string, error) {
	if err := s.checkJoinCode(r, body.JoinCode); err != nil {
		return player.Player{}, "", err
	}
	return s.Players.Create(r.Context(), player.Edits{Name: body.Name, TimeZone: body.TimeZone, DeviceName: deviceName(r.UserAgent())})
}

type recovery struct {
	Code string `json:"recoveryCode"`
}

func (s *Server) recoverPlayer(r *http.Request, body recovery) (player.Player, string, error) {
	return s.Players.Recover(r.Context(), body.Code, deviceName(r.UserAgent()))
}

func (s *Server) getPlayer(w http.ResponseWriter, r *http.Request) error {
	account, err := s.Players.Get(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	c, err := s.Stats.Get(r.Context(), account.ID)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, object{"player": account.Public(), "stats": wire.NewStats(c, s.Store.Now(), account.Zone())})
}

func (s *Server) getHistory(w http.ResponseWriter, r *http.Request) error {
	p, err := parsePage(r.URL.Query())
	if err != nil {
		return err
	}
	account, err := s.Players.Get(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	if before := r.URL.Query().Get("before"); before != "" {
		if p.from, err = s.Stats.CountSince(r.Context(), account.ID, before); err != nil {
			return err
		}
	}
	history, size, err := s.Stats.History(r.Context(), account.ID, p.from, p.limit)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, object{"races": wire.NewHistory(history), "nextCursor": p.next(size)})
}
