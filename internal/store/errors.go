package store

import (
	"context"
	"errors"
)

var (
	// ErrNotFound reports a record or log that does not exist or has expired.
	ErrNotFound = errors.New("not found")
	// ErrConflict reports a write based on a state that is no longer current.
	ErrConflict = errors.New("conflicting write")
	// ErrClosed reports an append at or after the log's closing time.
	ErrClosed = errors.New("log is closed")
	// ErrNewerFormat reports data written by a later release, which is left as it is.
	ErrNewerFormat = errors.New("written by a newer release of Impatience")
	// ErrUnavailable reports a store that is unreachable, too slow, full or not ready.
	// A write may or may not have landed, and the call is worth retrying.
	ErrUnavailable = errors.New("the store is unavailable")
	// ErrShutDown is the ErrUnavailable of a store that has been closed.
	ErrShutDown = Unavailable(errors.New("the store is shut down"))
)

// Unavailable marks an adapter's error as an ErrUnavailable, and leaves its text as
// it is. A caller that cancels says nothing about the store, so that is not marked.
func Unavailable(err error) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	return unavailableError{err}
}

type unavailableError struct{ error }

func (e unavailableError) Unwrap() []error { return []error{ErrUnavailable, e.error} }
