package wire

import (
	"errors"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
)

// Closing is why the server closes a socket. A client reconnects after a code
// below 4500.
type Closing struct {
	Code   int
	Reason string
}

// The reasons for closing a socket.
var (
	CloseDraining  = Closing{4000, "this node is shutting down"}
	CloseTooSlow   = Closing{4001, "the connection fell behind"}
	CloseSilent    = Closing{4001, "the connection went silent"}
	CloseReplaced  = Closing{4001, "the same tab has reconnected"}
	CloseStoreAway = Closing{4002, "the store is away"}
	CloseFlooding  = Closing{4003, "too many messages"}
	CloseCrowded   = Closing{4004, "too many watchers"}
	CloseFault     = Closing{4005, "the server failed or was too busy"}
	CloseMoved     = Closing{4500, "play moved to another tab"}
	CloseKicked    = Closing{4501, "removed by the host"}
	CloseGone      = Closing{4502, "the room no longer exists"}
	CloseLeft      = Closing{4503, "left the room"}
	CloseForbidden = Closing{4504, "not allowed"}
	CloseSignedOut = Closing{4505, "signed out"}
)

// ClosingFor returns how to close a socket that err keeps out of its room.
func ClosingFor(err error) Closing {
	switch refusal.CodeOf(err) {
	case refusal.Moved:
		return CloseMoved
	case refusal.Kicked:
		return CloseKicked
	case refusal.Forbidden:
		return CloseForbidden
	case refusal.NotFound:
		return CloseGone
	case refusal.RoomFull:
		return CloseCrowded
	}
	if errors.Is(err, store.ErrUnavailable) {
		return CloseStoreAway
	}
	return CloseFault
}
