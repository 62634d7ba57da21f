// Package wire is the JSON that clients see and send, as package apidoc
// describes it. It stands between the protocol, which is promised, and the stored
// and in-memory types, which are free to change.
package wire

import (
	"encoding/json"
	"time"

	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/match"
)

// Encode returns a message of this package as a frame.
func Encode(message any) []byte {
	frame, err := json.Marshal(message)
	if err != nil {
		panic(err) // only a type that is not JSON can fail, whatever its value
	}
	return frame
}

// join returns one object with the fields of two, neither of them empty. Embedding
// cannot do it for a value that writes its own JSON, as a play does.
func join(a, b any) json.RawMessage {
	first, second := Encode(a), Encode(b)
	first[len(first)-1] = ','
	return append(first, second[1:]...)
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

// Winnable is the verdict on a deal, or nil if there is none: only a deal that is
// proved winnable has a difficulty.
func Winnable(difficulty solver.Difficulty, lost bool) *bool {
	if difficulty == "" && !lost {
		return nil
	}
	return new(!lost)
}

// share is part over whole, or nil of nothing.
func share(part, whole int) *float64 {
	if whole == 0 {
		return nil
	}
	return new(float64(part) / float64(whole))
}

// OrNull is v, or nil for its zero value.
func OrNull[T comparable](v T) *T {
	var zero T
	if v == zero {
		return nil
	}
	return &v
}

// Each converts a slice, giving an empty one for none so that JSON shows [].
func Each[From, To any](from []From, convert func(From) To) []To {
	to := make([]To, len(from))
	for i, v := range from {
		to[i] = convert(v)
	}
	return to
}
