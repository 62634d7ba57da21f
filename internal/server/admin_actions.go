package server

import (
	"cmp"
	"context"
	"net/http"

	"github.com/impatience-race/impatience/internal/moderation/actions"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// A deed is an action that is yet to be taken, and its entry in the log.
type deed struct {
	entry actions.Entry
	do    func(context.Context) error
}

// adminAction reads a request to change the thing that a path's id names.
type adminAction[T any] func(id string, body T) (deed, error)

// logged makes a route of an action with a body of type T, and logs who took it. One that changes
// nothing is still taken, to finish an earlier try, but is not logged: undoing it would be a change.
func logged[T any](s *Server, act adminAction[T]) adminEndpoint {
	return func(w http.ResponseWriter, r *http.Request, byID string) error {
		var body T
		if err := readBody(w, r, &body); err != nil {
			return err
		}
		d, err := act(r.PathValue("id"), body)
		if err != nil {
			return err
		}
		needless := s.changesNothing(r.Context(), d.entry)
		err = d.do(r.Context())
		// One that failed without being refused is logged too, since it may have taken effect.
		if !needless && refusal.CodeOf(err) == "" {
			d.entry.ByID = byID
			err = cmp.Or(err, s.logAction(r, d.entry))
		}
		if err != nil {
			return err
		}
		w.WriteHeader(http.StatusNoContent)
		return nil
	}
}

// logAction outlasts its request, so that hanging up cannot keep an action out of the log.
func (s *Server) logAction(r *http.Request, e actions.Entry) error {
	s.Telemetry.Log.Info("administered", "route", r.Pattern, "id", r.PathValue("id"), "action", e.Action, "by", e.ByID, "from", s.clientAddr(r))
	ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), requestTimeout)
	defer cancel()
	return s.Moderation.Log.Add(ctx, e)
}

// amendResult takes only {} to mean everyone, so that a misspelt or empty "playerId"
// cannot change a whole race.
func (s *Server) amendResult(action actions.Action) adminAction[object] {
	return func(raceID string, body object) (deed, error) {
		playerID, _ := body["playerId"].(string)
		if playerID == "" && len(body) > 0 {
			return deed{}, refusal.New(refusal.BadRequest, `Send {"playerId":"…"} for one racer's result, or {} for everyone's.`)
		}
		return deed{actions.Entry{Action: action, RaceID: raceID, PlayerID: playerID}, func(ctx context.Context) error {
			return s.Moderation.SetRemoved(ctx, raceID, playerID, action == actions.RemoveResult)
		}}, nil
	}
}

// readSwitch returns a body's one field, which is true for an action and false for its undoing.
func readSwitch(body object, field string, ifTrue, ifFalse actions.Action) (bool, actions.Action, error) {
	on, given := body[field].(bool)
	switch {
	case !given:
		return false, "", refusal.New(refusal.BadRequest, "%q must be true or false.", field)
	case on:
		return true, ifTrue, nil
	}
	return false, ifFalse, nil
}

// playerSwitch is an action that turns something about a player on or off.
func playerSwitch(field string, ifTrue, ifFalse actions.Action, set func(ctx context.Context, playerID string, on bool) error) adminAction[object] {
	return func(id string, body object) (deed, error) {
		on, action, err := readSwitch(body, field, ifTrue, ifFalse)
		if err != nil {
			return deed{}, err
		}
		return deed{actions.Entry{Action: action, PlayerID: id}, func(ctx context.Context) error {
			return set(ctx, id, on)
		}}, nil
	}
}

func (s *Server) hideCup(id string, body object) (deed, error) {
	hidden, action, err := readSwitch(body, "hidden", actions.HideCup, actions.ShowCup)
	if err != nil {
		return deed{}, err
	}
	return deed{actions.Entry{Action: action, CupID: id}, func(ctx context.Context) error {
		return s.Cups.SetHidden(ctx, id, hidden)
	}}, nil
}

type renameRequest struct {
	Name string `json:"name"`
}

func (s *Server) renamePlayer(id string, body renameRequest) (deed, error) {
	return deed{actions.Entry{Action: actions.Rename, PlayerID: id}, func(ctx context.Context) error {
		return s.Moderation.Rename(ctx, id, body.Name)
	}}, nil
}

type freeNameRequest struct {
	Revert bool `json:"revert"`
}

func (s *Server) freeName(id string, body freeNameRequest) (deed, error) {
	entry := actions.Entry{Action: actions.FreeName, PlayerID: id}
	if body.Revert {
		entry.Action = actions.RevertName
	}
	return deed{entry, func(ctx context.Context) error {
		return s.Players.FreeName(ctx, id, body.Revert)
	}}, nil
}

// createLink is for the operator alone. A moderator could otherwise keep a link against their own removal.
func (s *Server) createLink(w http.ResponseWriter, r *http.Request, byID string) error {
	if byID != "" {
		return refusal.New(refusal.Forbidden, "Only the operator can make a link. A moderator names another by their player.")
	}
	link, err := s.Moderation.NewLink(r.Context())
	if err != nil {
		return err
	}
	return respond(w, http.StatusCreated, object{"url": link.URL(s.siteURL(r).String()), "expiresAt": link.ExpiresAt.UnixMilli()})
}

type claimRequest struct {
	Code string `json:"code"`
}

func (s *Server) claimLink(w http.ResponseWriter, r *http.Request) error {
	account, err := s.requireUnbanned(r)
	if err != nil {
		return err
	}
	claim := func(_ string, body claimRequest) (deed, error) {
		return deed{actions.Entry{Action: actions.ClaimLink, PlayerID: account.ID}, func(ctx context.Context) error {
			return s.Moderation.Moderators.Claim(ctx, body.Code, account.ID)
		}}, nil
	}
	return logged(s, claim)(w, r, account.ID)
}
