package rooms

import (
	"crypto/rand"
	"strings"
	"unicode"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
)

const (
	// codeAlphabet has no vowels, so that no code spells a word, and no L.
	codeAlphabet = "0123456789BCDFGHJKMNPQRSTVWXYZ"
	codeLength   = 6
)

// NewCode returns a random room code.
func NewCode() string {
	code := make([]byte, 0, codeLength)
	for len(code) < codeLength {
		var b [1]byte
		rand.Read(b[:])
		if i := int(b[0] % 32); i < len(codeAlphabet) {
			code = append(code, codeAlphabet[i])
		}
	}
	return string(code)
}

// ParseCode reads a room code as people type it: in any case, with spaces or
// dashes, with O for 0 and I or L for 1, or as a whole invite link.
func ParseCode(text string) (string, error) {
	if i := strings.IndexAny(text, "?#"); i > 0 {
		text = text[:i]
	}
	text = strings.TrimRight(strings.TrimSpace(text), "/")
	text = text[strings.LastIndexByte(text, '/')+1:]
	code := strings.Map(func(r rune) rune {
		r = unicode.ToUpper(r)
		switch {
		case r == 'O':
			return '0'
		case r == 'I' || r == 'L':
			return '1'
		case unicode.IsSpace(r) || unicode.In(r, unicode.P, unicode.Cf):
			return -1
		}
		return r
	}, text)
	if len(code) != codeLength || strings.Trim(code, codeAlphabet) != "" {
		return "", refusal.New(refusal.NotFound, "That is not a room code: a code is %d digits and consonants, such as K7M2QX.", codeLength)
	}
	return code, nil
}
