package server

import (
	"cmp"
	"context"
	"net/http"

	"github.com/impatience-race/impatience/internal/moderation/actions"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// adminAction changes the thing that a path's id names, and says what it did.
type adminAction[T any] func(ctx context.Context, id string, body T) (actions.Entry, error)

// logged makes a route of an action with a body of type T, and logs who took it.
func logged[T any](s *Server, act adminAction[T]) adminEndpoint {
	return func(w http.ResponseWriter, r *http.Request, byID string) error {
		var body T
		if err := readBody(w, r, &body); err != nil {
			return err
		}
		entry, err := act(r.Context(), r.PathValue("id"), body)
		if refusal.CodeOf(err) != "" {
			return err
		}
		// One that failed in any other way is logged too, since it may have taken effect.
		entry.ByID = byID
		if err := cmp.Or(err, s.logAction(r, entry)); err != nil {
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
	return func(ctx context.Context, raceID string, body object) (actions.Entry, error) {
		playerID, _ := body["playerId"].(string)
		if playerID == "" && len(body) > 0 {
			return actions.Entry{}, refusal.New(refusal.BadRequest, `Send {"playerId":"…"} for one racer's result, or {} for everyone's.`)
		}
		err := s.Moderation.SetRemoved(ctx, raceID, playerID, action == actions.RemoveResult)
		return actions.Entry{Action: action, RaceID: raceID, PlayerID: playerID}, err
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
	return func(ctx context.Context, id string, body object) (actions.Entry, error) {
		on, action, err := readSwitch(body, field, ifTrue, ifFalse)
		if err != nil {
			return actions.Entry{}, err
		}
		return actions.Entry{Action: action, PlayerID: id}, set(ctx, id, on)
	}
}

func (s *Server) hideCup(ctx context.Context, id string, body object) (actions.Entry, error) {
	hidden, action, err := readSwitch(body, "hidden", actions.HideCup, actions.ShowCup)
	if err != nil {
		return actions.Entry{}, err
	}
	return actions.Entry{Action: action, CupID: id}, s.Cups.SetHidden(ctx, id, hidden)
}

type renameRequest struct {
	Name string `json:"name"`
}

func (s *Server) renamePlayer(ctx context.Context, id string, body renameRequest) (actions.Entry, error) {
	return actions.Entry{Action: actions.Rename, PlayerID: id}, s.Players.ForceName(ctx, id, body.Name)
}

type freeNameRequest struct {
	Revert bool `json:"revert"`
}

func (s *Server) freeName(ctx context.Context, id string, body freeNameRequest) (actions.Entry, error) {
	entry := actions.Entry{Action: actions.FreeName, PlayerID: id}
	if body.Revert {
		entry.Action = actions.RevertName
	}
	return entry, s.Players.FreeName(ctx, id, body.Revert)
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
	claim := func(ctx context.Context, _ string, body claimRequest) (actions.Entry, error) {
		return actions.Entry{Action: actions.ClaimLink, PlayerID: account.ID}, s.Moderation.Moderators.Claim(ctx, body.Code, account.ID)
	}
	return logged(s, claim)(w, r, account.ID)
}
