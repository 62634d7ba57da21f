package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"unicode/utf8"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/match"
)

// Request is any message from a client. Type says which fields count.
type Request struct {
	Type string `json:"type"`

	RaceID string   `json:"raceId"`
	Seq    int      `json:"seq"`
	Epoch  *int     `json:"epoch"`
	Action string   `json:"action"`
	Cards  []string `json:"cards"`
	To     *int     `json:"to"`

	T           json.RawMessage `json:"t"`
	Ready       *bool           `json:"ready"`
	Seated      *bool           `json:"seated"`
	Name        string          `json:"name"`
	Text        string          `json:"text"`
	Key         string          `json:"key"`
	Reaction    string          `json:"reaction"`
	Level       string          `json:"level"`
	PlayerID    string          `json:"playerId"`
	Topic       string          `json:"topic"`
	StartDelayS *int32          `json:"startDelayS"`
	Choices
}

// Parse replaces r with the request in a frame, and keeps nothing of the frame.
func (r *Request) Parse(frame []byte) error {
	*r = Request{}
	if !r.parsePlain(string(frame)) {
		*r = Request{}
		if err := Decode(frame, r, refusal.BadMessage); err != nil {
			return err
		}
	}
	if r.Type == "" {
		return refusal.New(refusal.BadMessage, `A message needs a "type".`)
	}
	return nil
}

// Move returns the move that a request of type "move" names.
func (r *Request) Move() (match.Move, error) {
	cards := make([]engine.Card, len(r.Cards))
	for i, text := range r.Cards {
		var err error
		if cards[i], err = engine.ParseCard(text); err != nil {
			return match.Move{}, refusal.New(refusal.BadMessage, "%v", err)
		}
	}
	to := -1 // no pile
	if r.To != nil {
		to = *r.To
	}
	return match.ParseMove(r.Action, cards, to)
}

// Unknown returns the refusal for a request whose type the socket does not take.
func (r *Request) Unknown() error {
	return refusal.New(refusal.BadMessage, "This socket has no message of type %.40q.", r.Type)
}

const byteOrderMark = "\uFEFF"

// Decode reads a JSON object into v, or says under code what is wrong with it.
func Decode(data []byte, v any, code refusal.Code) error {
	if !utf8.Valid(data) {
		return refusal.New(code, "That is not UTF-8 text.")
	}
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte(byteOrderMark)), v)
	switch wrong, isType := errors.AsType[*json.UnmarshalTypeError](err); {
	case err == nil:
		return nil
	case !isType:
		return refusal.New(code, "That is not JSON: %v.", err)
	case wrong.Field == "":
		return refusal.New(code, "Expected a JSON object, not %.40s.", wrong.Value)
	default:
		return refusal.New(code, "%q must be %s, not %.40s.", fieldName(wrong.Field), kindName(wrong.Type), wrong.Value)
	}
}

// fieldName drops the Go names of embedded structs from a field's path.
func fieldName(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

func kindName(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Bool:
		return "true or false"
	case reflect.String:
		return "a string"
	case reflect.Slice:
		return "an array"
	case reflect.Struct, reflect.Map:
		return "an object"
	default:
		return "a whole number in range"
	}
}
