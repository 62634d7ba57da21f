// Package wire is the JSON that clients see and send, as docs/protocol.md
// describes it. What the protocol promises is decided here and nowhere else: the
// stored and in-memory types are free to change.
package wire

import (
	"encoding/json"
	"errors"
	"time"

	"github.com/impatience-race/impatience/internal/match"
	"github.com/impatience-race/impatience/internal/refusal"
	"github.com/impatience-race/impatience/internal/store"
)

// Encode returns a message of this package as a frame.
func Encode(message any) []byte {
	frame, err := json.Marshal(message)
	if err != nil {
		panic(err) // only a type that is not JSON can fail, whatever its value
	}
	return frame
}

// instant is a time in Unix milliseconds, or nil for the zero time.
func instant(t time.Time) *int64 {
	if t.IsZero() {
		return nil
	}
	return new(t.UnixMilli())
}

// deadline is when a race ends, or nil if players have no time limit.
func deadline(mode match.Mode, endsAt time.Time) *int64 {
	if !mode.Timed() {
		return nil
	}
	return instant(endsAt)
}

// clearTime is d in milliseconds, or nil for a run that did not clear.
func clearTime(state match.State, d time.Duration) *int64 {
	if state != match.Cleared {
		return nil
	}
	return new(d.Milliseconds())
}

// share is part over whole, or nil of nothing.
func share(part, whole int) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}

// orNull is v, or nil for its zero value.
func orNull[T comparable](v T) *T {
	var zero T
	if v == zero {
		return nil
	}
	return &v
}

// each converts a slice, giving an empty one for none so that JSON shows [].
func each[From, To any](from []From, convert func(From) To) []To {
	to := make([]To, len(from))
	for i, v := range from {
		to[i] = convert(v)
	}
	return to
}

// Refusal returns err as a client may see it. The cause of a failure that is not
// itself a refusal stays on the server.
func Refusal(err error) *refusal.Error {
	if r, ok := errors.AsType[*refusal.Error](err); ok {
		return r
	}
	if errors.Is(err, store.ErrNewerFormat) {
		return &refusal.Error{Code: refusal.Internal, Message: "This was saved by a newer release than this server runs."}
	}
	return &refusal.Error{Code: refusal.Unavailable, Message: "The server cannot use its storage just now; its log says why. Try again in a moment."}
}

// Error is the message for a refused request. seq is nil unless it was a move.
func Error(err error, seq *int) []byte {
	return Encode(struct {
		Type string `json:"type"`
		*refusal.Error
		Seq *int `json:"seq,omitzero"`
	}{"error", Refusal(err), seq})
}

// Pong answers a ping.
func Pong(t json.RawMessage, now time.Time) []byte {
	return Encode(struct {
		Type string          `json:"type"`
		T    json.RawMessage `json:"t"`
		Now  int64           `json:"now"`
	}{"pong", t, now.UnixMilli()})
}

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
	CloseStoreAway = Closing{4002, "the store is away"}
	CloseFlooding  = Closing{4003, "too many messages"}
	CloseCrowded   = Closing{4004, "too many watchers"}
	CloseMoved     = Closing{4500, "play moved to another tab"}
	CloseKicked    = Closing{4501, "removed by the host"}
	CloseGone      = Closing{4502, "the room no longer exists"}
	CloseLeft      = Closing{4503, "left the room"}
	CloseForbidden = Closing{4504, "not allowed"}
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
	default:
		return CloseStoreAway
	}
}
