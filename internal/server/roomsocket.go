package server

import (
	"net/http"

	"github.com/impatience-race/impatience/internal/hub"
	"github.com/impatience-race/impatience/internal/outbox"
	"github.com/impatience-race/impatience/internal/refusal"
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
	if v.Player, err = s.identify(r); err != nil {
		return err
	}
	room, err := s.roomOf(r)
	if err != nil {
		return err
	}
	code := room.Code
	return s.converse(w, r, newRoomSockets, func(out *outbox.Outbox) (conversation, error) {
		return s.hubs.Join(r.Context(), code, v, out)
	})
}
