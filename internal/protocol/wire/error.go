package wire

import (
	"context"
	"errors"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
)

// Refusal returns err as a client may see it. The details of a failure that is not
// itself a refusal stay in the server's log.
func Refusal(err error) *refusal.Error {
	if r, ok := errors.AsType[*refusal.Error](err); ok {
		return r
	}
	switch {
	case errors.Is(err, store.ErrUnavailable):
		return &refusal.Error{Code: refusal.Unavailable, Message: "The server cannot use its storage just now; its log says why. Try again in a moment."}
	case errors.Is(err, context.DeadlineExceeded), errors.Is(err, context.Canceled):
		return &refusal.Error{Code: refusal.Unavailable, Message: "The server was too busy to do that in time. Try again in a moment."}
	case errors.Is(err, store.ErrNewerFormat):
		return &refusal.Error{Code: refusal.Internal, Message: "This was saved by a newer release than this server runs."}
	default:
		return &refusal.Error{Code: refusal.Internal, Message: "Something went wrong in the server; its log says what."}
	}
}

// Unjudged is Refusal for a move that failed. Whatever the cause, the code is the
// one that tells a client to keep the move and send it again.
func Unjudged(err error) *refusal.Error {
	return &refusal.Error{Code: refusal.Unavailable, Message: Refusal(err).Message}
}

type errorMessage struct {
	Type string `json:"type"`
	*refusal.Error
	Seq   *int   `json:"seq,omitzero"`
	Topic string `json:"topic,omitzero"`
	Key   string `json:"key,omitzero"`
}

// Error is the message for a refused request. seq is nil unless it was a move.
func Error(err error, seq *int) []byte {
	return Encode(errorMessage{Type: "error", Error: Refusal(err), Seq: seq})
}

// CommandError is the message for any refused request but a move. It repeats the request's key, if it has one.
func CommandError(err error, req *Request) []byte {
	return Encode(errorMessage{Type: "error", Error: Refusal(err), Key: req.Key})
}

// TopicError is the live socket's message for a topic that it cannot serve.
func TopicError(err error, topic string) []byte {
	return Encode(errorMessage{Type: "error", Error: Refusal(err), Topic: topic})
}
