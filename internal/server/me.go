package server

import (
	"net/http"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/player/usertext"
)

func (s *Server) getMe(w http.ResponseWriter, r *http.Request) error {
	account, err := s.identify(r)
	if err != nil {
		return err
	}
	if account.ID == "" {
		return respond(w, http.StatusOK, object{"player": nil, "suggestedName": usertext.SuggestName()})
	}
	unfinished, reruns, err := s.Lobby.Unfinished(r.Context(), account.ID)
	if err != nil {
		return err
	}
	if tokens := cookieTokens(r); tokens != nil {
		s.setCookie(w, r, tokens)
	}
	me := object{
		"player":           account.Player,
		"timeZone":         account.TimeZone,
		"hasRecoveryCode":  account.HasRecoveryCode,
		"unfinished":       unfinished,
		"unfinishedReruns": reruns,
	}
	if err := s.addStatus(r.Context(), account, me); err != nil {
		return err
	}
	if s.isPrivate() && !account.Banned {
		if me["invite"], err = s.inviteFragment(r.Context()); err != nil {
			return err
		}
	}
	return respond(w, http.StatusOK, me)
}

func (s *Server) editMe(w http.ResponseWriter, r *http.Request) error {
	account, err := s.requireUnbanned(r)
	if err != nil {
		return err
	}
	var edits player.Edits
	if err := readBody(w, r, &edits); err != nil {
		return err
	}
	p, err := s.Players.Edit(r.Context(), account.ID, edits)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, object{"player": p})
}

func (s *Server) createRecoveryCode(w http.ResponseWriter, r *http.Request) error {
	account, err := s.requirePlayer(r)
	if err != nil {
		return err
	}
	code, err := s.Players.NewRecoveryCode(r.Context(), account.ID)
	if err != nil {
		return err
	}
	return respond(w, http.StatusCreated, recovery{code})
}

func (s *Server) deleteMe(w http.ResponseWriter, r *http.Request) error {
	account, err := s.requirePlayer(r)
	if err != nil {
		return err
	}
	others, err := s.otherSitesTokens(r)
	if err != nil {
		return err
	}
	if err := s.Moderation.DeletePlayer(r.Context(), account.ID); err != nil {
		return err
	}
	s.setCookie(w, r, others)
	w.WriteHeader(http.StatusNoContent)
	return nil
}
