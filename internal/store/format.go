package store

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
)

// Format is one kind of stored value. Package keys lists them all.
type Format struct {
	// Prefix begins the names of the records or rankings that hold such values.
	Prefix string
	// Version is raised only for a change that an older release would misread.
	// Adding a field is not one: older releases ignore it, and [Rewrite] keeps it.
	Version int
}

// versioned is a value that is stored under the earliest version which can hold it, so
// that an older release refuses only the values that it would misread.
type versioned interface{ FormatVersion() int }

type envelope[T any] struct {
	Version int `json:"format"`
	Value   T   `json:"value"`
}

// errNoVersion keeps other JSON from passing for a zero value, and being written over.
var errNoVersion = errors.New("damaged value: it has no format")

// Encode returns v as it is stored: JSON, marked with its format's version.
func Encode[T any](f Format, v T) ([]byte, error) {
	version := f.Version
	if value, ok := any(&v).(versioned); ok {
		version = value.FormatVersion()
	}
	return json.Marshal(envelope[T]{version, v})
}

// Decode reads what Encode wrote, ignoring fields that T lacks. Data of a later
// version is ErrNewerFormat.
func Decode[T any](f Format, data []byte) (T, error) {
	var e envelope[T]
	err := json.Unmarshal(data, &e)
	if err == nil && e.Version >= 1 && e.Version <= f.Version {
		return e.Value, nil
	}
	var zero T
	return zero, cmp.Or(f.Check(data), err, errNoVersion)
}

// decodeExact is Decode for data that has no field which T lacks. It reports false for any other.
func decodeExact[T any](f Format, data []byte) (T, bool) {
	var e envelope[T]
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&e)
	return e.Value, err == nil && e.Version >= 1 && e.Version <= f.Version
}

// Check returns ErrNewerFormat if data is marked with a later version than f's,
// and nil for any other bytes.
func (f Format) Check(data []byte) error {
	var mark envelope[json.RawMessage]
	_ = json.Unmarshal(data, &mark) // what is not JSON has no version
	return CheckVersion("format", mark.Version, f.Version)
}

// CheckVersion returns ErrNewerFormat if found, the version of a format or a
// layout, is later than the one that this release knows.
func CheckVersion(what string, found, known int) error {
	if found <= known {
		return nil
	}
	return fmt.Errorf("%s %d was %w, and this one reads up to %d: upgrade to use it", what, found, ErrNewerFormat, known)
}
