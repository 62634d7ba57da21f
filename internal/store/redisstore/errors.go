package redisstore

import (
	"errors"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/impatience-race/impatience/internal/store"
)

// refusals are the codes of the errors by which scripts turn a call down.
var refusals = map[string]error{
	"NOTFOUND": store.ErrNotFound,
	"CONFLICT": store.ErrConflict,
	"CLOSED":   store.ErrClosed,
}

// errorCode returns the first word of err, which in a reply from Redis is its code.
func errorCode(err error) string {
	if err == nil {
		return ""
	}
	code, _, _ := strings.Cut(err.Error(), " ")
	return code
}

// classify turns a command's error into one of the contract's. Whatever the network or
// Redis reports is ErrUnavailable, unless it shows a bug or a damaged key.
func classify(err error) error {
	code := errorCode(err)
	switch {
	case err == nil || errors.Is(err, redis.Nil):
		return err
	case refusals[code] != nil:
		return refusals[code]
	case code == "WRONGTYPE" || strings.HasPrefix(err.Error(), "ERR user_script"):
		return err
	default:
		return store.Unavailable(err)
	}
}
