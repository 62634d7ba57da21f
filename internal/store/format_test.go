package store_test

import (
	"errors"
	"testing"
	"time"

	"github.com/impatience-race/impatience/internal/store"
)

var first = store.Format{Version: 1}

func TestEncodeMarksTheFormat(t *testing.T) {
	data, err := store.Encode(first, []int{1, 2})
	if want := `{"format":1,"value":[1,2]}`; err != nil || string(data) != want {
		t.Errorf("got %s, %v; want %s", data, err, want)
	}
}

func TestDecodeTellsNewerFromDamaged(t *testing.T) {
	for data, newer := range map[string]bool{
		`{"format":2,"value":7}`:              true,
		`{"format":2,"value":"reshaped"}`:     true,
		`{"value":{"reshaped":1},"format":2}`: true,
		`{"format":1,"value":"wrong"}`:        false,
		`{"format":10,"value":7}`:             true,
		`{"value":7}`:                         false,
		`null`:                                false,
		`{"format":1,"val`:                    false,
		``:                                    false,
	} {
		if _, err := store.Decode[int](first, []byte(data)); err == nil || errors.Is(err, store.ErrNewerFormat) != newer {
			t.Errorf("%s gave %v", data, err)
		}
	}
	// A type that decodes itself stops the decoder where it fails.
	_, err := store.Decode[time.Time](first, []byte(`{"value":"reshaped","format":2}`))
	is(t, err, store.ErrNewerFormat)
}
