package wire

import (
	"strconv"

	"github.com/impatience-race/impatience/engine"
)

// The messages that every move causes are written with these functions in place of
// encoding/json. "Fast paths" in docs/operators/performance.md has what that saves.

// appendID appends a string as JSON. It is fast for the server's own ids, which need no escaping.
func appendID(b []byte, id string) []byte {
	for _, c := range []byte(id) {
		if !needsNoEscape(c) {
			return append(b, Encode(id)...)
		}
	}
	return append(append(append(b, '"'), id...), '"')
}

func needsNoEscape(c byte) bool { return c >= ' ' && c <= '~' && c != '"' && c != '\\' }

func appendInt(b []byte, n int) []byte { return strconv.AppendInt(b, int64(n), 10) }

func appendOrNull(b []byte, n *int64) []byte {
	if n == nil {
		return append(b, "null"...)
	}
	return strconv.AppendInt(b, *n, 10)
}

// appendLayout appends a layout's fields to an object that has others already.
func appendLayout(b []byte, l engine.Layout) []byte {
	b = append(b, `,"piles":[`...)
	for i, pile := range l.Piles {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendCards(b, pile)
	}
	b = append(b, ']')
	if l.Stock != nil {
		b = appendCards(append(b, `,"stock":`...), l.Stock)
	}
	if l.Waste != nil {
		b = appendCards(append(b, `,"waste":`...), l.Waste)
	}
	if l.Reserve != nil {
		b = appendCards(append(b, `,"reserve":`...), l.Reserve)
	}
	if l.Redeals != 0 {
		b = appendInt(append(b, `,"redeals":`...), l.Redeals)
	}
	return b
}

func appendCards(b []byte, cards []engine.Card) []byte {
	b = append(b, '[')
	for i, card := range cards {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendID(b, card.String())
	}
	return append(b, ']')
}
