package server

import (
	"context"
	"encoding/json"
	"net/http"
	"strconv"
	"time"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
)

var cupChanges = rateLimit{"changes to cups", time.Minute}

// cupEndpoints returns the routes of cups, duels and series.
func (s *Server) cupEndpoints() map[string]endpoint {
	return map[string]endpoint{
		"GET /api/v1/cups":                    s.listPublicCups,
		"GET /api/v1/me/cups":                 s.listMyCups,
		"GET /api/v1/players/{id}/cups":       s.listPlayerCups,
		"GET /api/v1/cups/{id}":               s.getCup,
		"GET /api/v1/cups/{id}/standings.csv": s.getCupCSV,
		"GET /api/v1/cups/{id}/calendar.ics":  s.getCupCalendar,
		"GET /api/v1/series/{id}":             s.getSeason,

		"POST /api/v1/cups":                         cupMaker(s, s.Cups.Create),
		"POST /api/v1/duels":                        cupMaker(s, s.duel),
		"POST /api/v1/cups/{id}/entries":            s.changingCup(s.enterCup),
		"DELETE /api/v1/cups/{id}/entries":          s.changingCup(cupSwitch(s.withdraw)),
		"POST /api/v1/cups/{id}/rounds/{n}/attempt": roomMaker(s, http.StatusOK, s.attemptRound),

		"PATCH /api/v1/cups/{id}":                          s.changingCup(s.editCup),
		"POST /api/v1/cups/{id}/cancel":                    s.changingCup(s.cancelCup),
		"PUT /api/v1/cups/{id}/closed":                     s.changingCup(cupSwitch(s.closeEntries)),
		"DELETE /api/v1/cups/{id}/closed":                  s.changingCup(cupSwitch(s.closeEntries)),
		"PUT /api/v1/cups/{id}/rounds/{n}/void":            s.changingCup(cupSwitch(s.voidRound)),
		"DELETE /api/v1/cups/{id}/rounds/{n}/void":         s.changingCup(cupSwitch(s.voidRound)),
		"PUT /api/v1/cups/{id}/disqualified/{playerId}":    s.changingCup(cupSwitch(s.disqualify)),
		"DELETE /api/v1/cups/{id}/disqualified/{playerId}": s.changingCup(cupSwitch(s.disqualify)),
	}
}

// cupMaker is an endpoint that makes a cup from a body of type T, within the address's rate limit.
func cupMaker[T any](s *Server, create func(context.Context, player.Account, T) (wire.Cup, error)) endpoint {
	return func(w http.ResponseWriter, r *http.Request) error {
		var body T
		account, err := s.admitMaker(w, r, &body)
		if err != nil {
			return err
		}
		cup, err := create(r.Context(), account, body)
		if err != nil {
			return err
		}
		return respond(w, http.StatusCreated, object{"cup": cup, "inviteUrl": s.cupURL(r, cup.ID)})
	}
}

// duel counts against the player's invitations, since it reaches a friend's inbox.
func (s *Server) duel(ctx context.Context, me player.Account, choices wire.DuelChoices) (wire.Cup, error) {
	if err := s.playerLimits.allow(me.ID, newInvitations); err != nil {
		return wire.Cup{}, err
	}
	return s.Cups.Duel(ctx, me, choices)
}

func (s *Server) cupURL(r *http.Request, id string) string {
	return s.shareURL(r, "cups", id)
}

// changingCup is asPlayer within the player's rate limit.
func (s *Server) changingCup(e playerEndpoint) endpoint {
	return s.asPlayer(func(w http.ResponseWriter, r *http.Request, me player.Player) error {
		if err := s.playerLimits.allow(me.ID, cupChanges); err != nil {
			return err
		}
		return e(w, r, me)
	})
}

// cupSwitch makes an endpoint, with no body either way, of something that PUT turns on and DELETE off.
func cupSwitch(set func(r *http.Request, playerID string, on bool) error) playerEndpoint {
	return func(w http.ResponseWriter, r *http.Request, me player.Player) error {
		if err := set(r, me.ID, r.Method == http.MethodPut); err != nil {
			return err
		}
		w.WriteHeader(http.StatusNoContent)
		return nil
	}
}

func (s *Server) enterCup(w http.ResponseWriter, r *http.Request, me player.Player) error {
	var body struct {
		Team json.RawMessage `json:"team"`
	}
	if err := readBody(w, r, &body); err != nil {
		return err
	}
	if err := s.Cups.Enter(r.Context(), r.PathValue("id"), me.ID, body.Team); err != nil {
		return err
	}
	view, you, err := s.Cups.ViewFor(r.Context(), r.PathValue("id"), me.ID, 0, 0)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, object{"cup": view.Cup, "you": you})
}

func (s *Server) withdraw(r *http.Request, playerID string, _ bool) error {
	return s.Cups.Withdraw(r.Context(), r.PathValue("id"), playerID)
}

func (s *Server) attemptRound(r *http.Request, p player.Player, _ struct{}) (wire.Room, error) {
	n, err := roundOf(r)
	if err != nil {
		return wire.Room{}, err
	}
	return s.Cups.Attempt(r.Context(), r.PathValue("id"), n, p)
}

func roundOf(r *http.Request) (int, error) {
	n, err := strconv.Atoi(r.PathValue("n"))
	if err != nil {
		return 0, refusal.New(refusal.NotFound, "A round goes by its number, from 1.")
	}
	return n, nil
}

func (s *Server) editCup(w http.ResponseWriter, r *http.Request, me player.Player) error {
	var choices wire.CupChoices
	if err := readBody(w, r, &choices); err != nil {
		return err
	}
	cup, err := s.Cups.Edit(r.Context(), r.PathValue("id"), me.ID, choices)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, object{"cup": cup})
}

func (s *Server) cancelCup(w http.ResponseWriter, r *http.Request, me player.Player) error {
	var body struct {
		KeepRepeating bool `json:"keepRepeating"`
	}
	if err := readBody(w, r, &body); err != nil {
		return err
	}
	cup, err := s.Cups.Cancel(r.Context(), r.PathValue("id"), me.ID, body.KeepRepeating)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, object{"cup": cup})
}

func (s *Server) closeEntries(r *http.Request, playerID string, closed bool) error {
	return s.Cups.Close(r.Context(), r.PathValue("id"), playerID, closed)
}

func (s *Server) voidRound(r *http.Request, playerID string, void bool) error {
	n, err := roundOf(r)
	if err != nil {
		return err
	}
	return s.Cups.Void(r.Context(), r.PathValue("id"), playerID, n, void)
}

func (s *Server) disqualify(r *http.Request, playerID string, disqualified bool) error {
	return s.Cups.Disqualify(r.Context(), r.PathValue("id"), playerID, r.PathValue("playerId"), disqualified)
}
