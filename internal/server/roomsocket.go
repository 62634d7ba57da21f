package server

import (
	"context"
	"net/http"

	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/social/sessions"
	"github.com/impatience-race/impatience/lobby"
)

const maxTabLength = 64

func (s *Server) roomSocket(w http.ResponseWriter, r *http.Request) (err error) {
	query := r.URL.Query()
	v := lobby.Visitor{Tab: query.Get("tab")}
	if len(v.Tab) > maxTabLength {
		return refusal.New(refusal.BadRequest, `"tab" is limited to %d characters.`, maxTabLength)
	}
	if v.Watch, _, err = parseSwitch(query, "watch"); err != nil {
		return err
	}
	if v.Resume, _, err = parseSwitch(query, "resume"); err != nil {
		return err
	}
	if v.Away, _, err = parseSwitch(query, "away"); err != nil {
		return err
	}
	leave, err := s.admission.enter(r.Context(), r.PathValue("code"))
	if err != nil {
		return err
	}
	defer leave()
	account, err := s.identify(r)
	if err != nil {
		return err
	}
	room, err := s.Lobby.Find(r.Context(), r.PathValue("code"))
	if err != nil {
		return err
	}
	v.Player = account.Player
	return s.serveSocket(w, r, newRoomSockets, func(out *outbox.Outbox) (socketHandler, error) {
		// A browser cannot read why a handshake failed, so this is told on the socket.
		if err := account.CheckNotBanned(); err != nil {
			return nil, err
		}
		if account.ID == "" {
			return room.Join(r.Context(), v, out)
		}
		session := s.openSession(account, out)
		client, err := joinAs(r.Context(), session, room, v, out)
		if err != nil {
			session.Close()
			return nil, err
		}
		return sessionHandler{client, session}, nil
	})
}

// joinAs brings a player into a room, where they do not hear from those whom they block.
func joinAs(ctx context.Context, session *sessions.Session, room lobby.FoundRoom, v lobby.Visitor, out *outbox.Outbox) (*lobby.Client, error) {
	if err := session.LoadBlocks(ctx); err != nil {
		return nil, err
	}
	v.Blocks = session.Blocks
	return room.Join(ctx, v, out)
}
