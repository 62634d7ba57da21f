// Package refusal is the one error type that reaches players: a code for
// programs and a message fit for a person.
package refusal

import (
	"errors"
	"fmt"
)

// Code names a kind of refusal. Codes are part of the public protocol.
type Code string

// The codes, as shared.schema.yaml in package apidoc lists them.
const (
	BadMessage   Code = "bad_message"
	BadMethod    Code = "bad_method"
	BadRequest   Code = "bad_request"
	BadSeq       Code = "bad_seq"
	Forbidden    Code = "forbidden"
	Frozen       Code = "frozen"
	IllegalMove  Code = "illegal_move"
	Internal     Code = "internal"
	Kicked       Code = "kicked"
	Moved        Code = "moved"
	NotFound     Code = "not_found"
	NotHost      Code = "not_host"
	NotMember    Code = "not_member"
	NotRacing    Code = "not_racing"
	NotUpgraded  Code = "not_upgraded"
	RateLimited  Code = "rate_limited"
	RoomFull     Code = "room_full"
	TooLarge     Code = "too_large"
	TooManyMoves Code = "too_many_moves"
	Unauthorized Code = "unauthorized"
	Unavailable  Code = "unavailable"
	WrongPhase   Code = "wrong_phase"
)

// Error is a request turned down with nothing changed.
type Error struct {
	Code    Code   `json:"code"`
	Message string `json:"message"`
}

// New returns a refusal whose message is formatted as by [fmt.Sprintf].
func New(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) Error() string { return e.Message }

// CodeOf returns the code of the refusal in err's chain, or "" if there is none.
func CodeOf(err error) Code {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Code
	}
	return ""
}
