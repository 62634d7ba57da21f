package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// Format is the version of everything that Encode writes. docs/storage.md says
// when it is raised, and what goes with that.
const Format = 1

type envelope[T any] struct {
	Format int `json:"format"`
	Value  T   `json:"value"`
}

// errNoFormat keeps other JSON from passing for a zero value, and being written over.
var errNoFormat = errors.New("damaged value: it has no format")

// currentPrefix is how everything that Encode writes begins.
var currentPrefix = fmt.Appendf(nil, `{"format":%d,`, Format)

// Encode returns v as it is stored: JSON, marked with the format version.
func Encode[T any](v T) ([]byte, error) {
	return json.Marshal(envelope[T]{Format, v})
}

// Decode reads what Encode wrote. Data of a later format is ErrNewerFormat.
func Decode[T any](data []byte) (T, error) {
	var e envelope[T]
	if err := CheckFormat(data); err != nil {
		return e.Value, err
	}
	err := json.Unmarshal(data, &e)
	if err == nil && e.Format < 1 {
		err = errNoFormat
	}
	return e.Value, err
}

// CheckFormat returns ErrNewerFormat if data is marked with a later format, and
// nil for any other bytes.
func CheckFormat(data []byte) error {
	if bytes.HasPrefix(data, currentPrefix) {
		return nil
	}
	var mark envelope[json.RawMessage]
	_ = json.Unmarshal(data, &mark) // what is not JSON has no mark
	return CheckVersion("format", mark.Format, Format)
}

// CheckVersion returns ErrNewerFormat if found, the version of a format or a
// layout, is later than the one that this release knows.
func CheckVersion(what string, found, known int) error {
	if found <= known {
		return nil
	}
	return fmt.Errorf("%s %d was %w, and this one reads up to %d: upgrade to use it", what, found, ErrNewerFormat, known)
}
