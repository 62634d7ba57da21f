package server

import (
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/social/sessions"
)

var errSignedOut = refusal.New(refusal.Unauthorized, "This device has been signed out.")

// sessionHandler is the socketHandler of a socket that has a player.
type sessionHandler struct {
	socketHandler
	session *sessions.Session
}

func (h sessionHandler) Leave() {
	h.socketHandler.Leave()
	h.session.Close()
}

// openSession counts a socket's player as online, and closes the socket if they are signed out, banned or deleted.
func (s *Server) openSession(account player.Account, out *outbox.Outbox) *sessions.Session {
	return s.Social.Sessions.Open(account, func(why sessions.Ending) {
		switch why {
		case sessions.SignedOut:
			out.Send(wire.Error(errSignedOut, nil))
			out.Close(wire.CloseSignedOut)
		case sessions.Removed:
			out.Close(wire.CloseForbidden)
		}
	})
}
