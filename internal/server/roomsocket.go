package server

import (
	"cmp"
	"net/http"

	"github.com/impatience-race/impatience/internal/hub"
	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

const maxTabLength = 64

func (s *Server) roomSocket(w http.ResponseWriter, r *http.Request) (err error) {
	query := r.URL.Query()
	v := hub.Visitor{Tab: query.Get("tab")}
	if len(v.Tab) > maxTabLength {
		return refusal.New(refusal.BadRequest, `"tab" is limited to %d characters.`, maxTabLength)
	}
	if v.Watch, _, err = parseSwitch(query, "watch"); err != nil {
		return err
	}
	if v.Resume, _, err = parseSwitch(query, "resume"); err != nil {
		return err
	}
	leave, err := s.entrance.enter(r.Context())
	if err != nil {
		return err
	}
	defer leave()
	account, err := s.identify(r)
	if err != nil {
		return err
	}
	room, err := s.roomOf(r)
	if err != nil {
		return err
	}
	v.Player = account.Player
	// A browser cannot read why a handshake failed, so these are told on the socket.
	code, forbidden := room.Code, cmp.Or(account.CheckStanding(), room.CheckViewer(account.ID))
	return s.converse(w, r, newRoomSockets, account.ID, func(out *outbox.Outbox) (conversation, error) {
		if forbidden != nil {
			return nil, forbidden
		}
		return s.hubs.Join(r.Context(), code, v, out)
	})
}
