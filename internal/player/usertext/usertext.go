// Package usertext cleans the text that players write for others to read.
//
// Accepted text is what was typed, trimmed and in Unicode form NFC. Markup is
// ordinary text here: whatever shows it must escape it. Lengths count what a
// reader sees as one character, so a flag or a family emoji is one.
package usertext

import (
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
	"golang.org/x/text/unicode/norm"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

// A field is one kind of text and its limits.
type field struct {
	noun       string // the subject of a refusal
	optional   bool
	characters int
	bytes      int // one character can hold any number of bytes
}

var (
	name  = field{noun: "A name", characters: 24, bytes: 384}
	title = field{noun: "A title", characters: 40, bytes: 640, optional: true}

	// JSON escaping adds at most 5 bytes to a character, so a chat line fits a
	// 4 KiB frame.
	chatLine = field{noun: "A chat line", characters: 300, bytes: 2400}
)

// Name cleans a player's name of 1 to 24 characters, and refuses one that looks
// like [DeletedName] or [UnknownName].
func Name(text string) (string, error) {
	text, err := name.clean(text)
	if err != nil {
		return "", err
	}
	if err := checkNotReserved(text); err != nil {
		return "", err
	}
	return text, nil
}

// Title cleans a room's title of up to 40 characters. It may be empty.
func Title(text string) (string, error) { return title.clean(text) }

// ChatLine cleans a line of chat of 1 to 300 characters.
func ChatLine(text string) (string, error) { return chatLine.clean(text) }

func (f field) clean(text string) (string, error) {
	if !utf8.ValidString(text) {
		return "", refusal.New(refusal.BadRequest, "%s must be valid UTF-8.", f.noun)
	}
	if strings.TrimSpace(text) == "" {
		if f.optional {
			return "", nil
		}
		return "", refusal.New(refusal.BadRequest, "%s cannot be blank.", f.noun)
	}
	text = norm.NFC.String(strings.TrimFunc(text, isPadding))
	if err := f.checkContent(text); err != nil {
		return "", err
	}
	if err := f.checkSize(text); err != nil {
		return "", err
	}
	return text, nil
}

func (f field) checkContent(text string) error {
	for _, r := range text {
		if kind := forbidden(r); kind != "" {
			return refusal.New(refusal.BadRequest, "%s cannot contain %s (%U).", f.noun, kind, r)
		}
	}
	if !strings.ContainsFunc(text, isVisible) {
		return refusal.New(refusal.BadRequest, "%s needs at least one visible character.", f.noun)
	}
	return nil
}

func (f field) checkSize(text string) error {
	switch count := uniseg.GraphemeClusterCount(text); {
	case count > f.characters:
		return refusal.New(refusal.BadRequest,
			"%s can have at most %d characters, and this one has %d.", f.noun, f.characters, count)
	case tallestStack(text) > maxStack:
		return refusal.New(refusal.BadRequest,
			"%s cannot stack more than %d marks on one character.", f.noun, maxStack)
	case len(text) > f.bytes:
		return refusal.New(refusal.BadRequest,
			"%s can take at most %d bytes; use fewer emoji or accents.", f.noun, f.bytes)
	}
	return nil
}
