package telemetry

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
)

const (
	// repeatAfter is how often one kind of failure is logged. In an outage every move fails.
	repeatAfter = 10 * time.Second
	// maxRemembered bounds the memory spent on not repeating a line.
	maxRemembered = 4096
)

// Failure counts and logs the error that a request or a piece of background work
// ended in. Call it once, where the error goes no further. It ignores nil, a refusal,
// and the cancellation of a caller who has gone.
//
// message says what could not be done, and attrs are as for [slog.Logger.Error].
func (t *Telemetry) Failure(message string, err error, attrs ...any) {
	if err == nil || refusal.CodeOf(err) != "" || errors.Is(err, context.Canceled) {
		return
	}
	// An outage has one cause however it is worded. Other failures each get a line.
	cause := store.ErrUnavailable.Error()
	if errors.Is(err, store.ErrUnavailable) {
		t.StoreErrors.Inc()
	} else {
		t.InternalErrors.Inc()
		cause = err.Error()
	}
	if t.firstWithin(repeatAfter, message+cause) {
		t.Log.Error(message, append(attrs, "error", err)...)
	}
}

// Skipped logs that a list left out a stored value which cannot be read. A list is
// read again and again, so each value is logged once a day.
func (t *Telemetry) Skipped(err error) {
	if t.firstWithin(24*time.Hour, err.Error()) {
		t.Log.Warn("left an unreadable value out of a list", "error", err)
	}
}

// firstWithin reports whether a line has not been logged for that long, and notes that it now is.
func (t *Telemetry) firstWithin(period time.Duration, line string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if at, logged := t.loggedAt[line]; logged && time.Since(at) < period {
		return false
	}
	if len(t.loggedAt) >= maxRemembered {
		clear(t.loggedAt)
	}
	t.loggedAt[line] = time.Now()
	return true
}

// Recover calls work and returns its error, or its panic as an error with the stack.
// It is for goroutines that serve one room or job, whose bug must not end the node.
func Recover(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}
