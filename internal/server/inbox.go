package server

import (
	"context"
	"net/http"
	"time"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/server/livetopic"
	"github.com/impatience-race/impatience/internal/social"
	"github.com/impatience-race/impatience/match"
)

// inboxPoll can be long, since every tab follows its inbox and its session catches up on
// lost notices. It is for what changes with no write to the inbox, such as a sender's name.
const inboxPoll = 10 * time.Minute

type invitationRequest struct {
	PlayerID string `json:"playerId"`
	RoomCode string `json:"roomCode"`
	CupID    string `json:"cupId"`
}

func (body invitationRequest) check() error {
	switch {
	case body.PlayerID == "":
		return refusal.New(refusal.BadRequest, `"playerId" must name the friend to invite.`)
	case (body.RoomCode == "") == (body.CupID == ""):
		return refusal.New(refusal.BadRequest, `An invitation has either a "roomCode" or a "cupId".`)
	}
	return nil
}

func (s *Server) invite(w http.ResponseWriter, r *http.Request, me player.Player) error {
	var body invitationRequest
	if err := readBody(w, r, &body); err != nil {
		return err
	}
	if err := body.check(); err != nil {
		return err
	}
	if err := s.playerLimits.allow(me.ID, newInvitations); err != nil {
		return err
	}
	item, err := s.sendInvitation(r.Context(), me, body)
	if err != nil {
		return err
	}
	sent := []wire.InboxItem{wire.NewInboxItem(item)}
	if err := s.Cups.Describe(r.Context(), body.PlayerID, sent); err != nil {
		return err
	}
	return respond(w, http.StatusCreated, object{"invitation": sent[0]})
}

func (s *Server) sendInvitation(ctx context.Context, me player.Player, body invitationRequest) (social.Item, error) {
	if body.CupID != "" {
		return s.Cups.Invite(ctx, me, body.PlayerID, body.CupID)
	}
	room, err := s.Lobby.Get(ctx, body.RoomCode)
	if err != nil {
		return social.Item{}, err
	}
	if room.Mode != match.ModeRace {
		return social.Item{}, refusal.New(refusal.BadRequest, "That room is for one player.")
	}
	return s.Social.Invite(ctx, me, body.PlayerID, room.Code)
}

func (s *Server) readInbox(ctx context.Context, playerID string) (wire.Inbox, error) {
	waiting, err := s.Social.Waiting(ctx, playerID)
	if err != nil {
		return wire.Inbox{}, err
	}
	inbox := wire.NewInbox(waiting)
	return inbox, s.Cups.Describe(ctx, playerID, inbox.Items)
}

func (s *Server) getInbox(w http.ResponseWriter, r *http.Request, me player.Player) error {
	inbox, err := s.readInbox(r.Context(), me.ID)
	if err != nil {
		return err
	}
	return respond(w, http.StatusOK, inbox)
}

// inboxSource is the live form of getInbox.
func (s *Server) inboxSource(who caller) (livetopic.Source, error) {
	me, err := who()
	return livetopic.Source{
		Key:       "inbox " + me.ID,
		Poll:      inboxPoll,
		Subscribe: func(changed func()) func() { return s.Social.Sessions.OnChange(me.ID, changed) },
		Read: func(ctx context.Context) ([]byte, error) {
			inbox, err := s.readInbox(ctx, me.ID)
			return wire.InboxMessage(inbox), err
		},
	}, err
}
