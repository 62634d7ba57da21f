package wire

import (
	"errors"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
)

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

type errorMessage struct {
	Type string `json:"type"`
	*refusal.Error
	Seq   *int   `json:"seq,omitzero"`
	Topic string `json:"topic,omitzero"`
}

// Error is the message for a refused request. seq is nil unless it was a move.
func Error(err error, seq *int) []byte {
	return Encode(errorMessage{Type: "error", Error: Refusal(err), Seq: seq})
}

// TopicError is the live socket's message for a topic that it cannot serve.
func TopicError(err error, topic string) []byte {
	return Encode(errorMessage{Type: "error", Error: Refusal(err), Topic: topic})
}
