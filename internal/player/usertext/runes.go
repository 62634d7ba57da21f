package usertext

import (
	"unicode"

	"github.com/rivo/uniseg"
)

// maxStack bounds the marks on one character, since a tall stack paints over
// the lines around it. Tibetan's longest stack has eight.
const maxStack = 8

// isPadding reports whether r means nothing at either end of a text: white
// space, and the zero-width spaces that come along with a paste.
func isPadding(r rune) bool {
	return unicode.IsSpace(r) || r == '\u200B' || r == '\u2060' || r == '\uFEFF'
}

// forbidden names the kind of a rune that no text may hold, or returns "".
// Joiners, variation selectors and tags are allowed because emoji and Persian
// need them, and so are direction marks, which reach no further than a letter.
func forbidden(r rune) string {
	switch r {
	case '\t', '\n', '\r', '\u2028', '\u2029':
		return "a tab or a line break"
	case '\u115F', '\u1160', '\u3164', '\uFFA0', // Hangul fillers
		'\u2800',     // empty Braille cell
		'\uFFFC',     // object replacement character
		'\U0001D159': // null notehead
		return "an invisible filler"
	}
	switch {
	case '\u202A' <= r && r <= '\u202E', '\u2066' <= r && r <= '\u2069':
		return "a text direction override"
	case unicode.IsControl(r), unicode.Is(unicode.Noncharacter_Code_Point, r),
		'\u206A' <= r && r <= '\u206F', // deprecated shaping controls
		'\uFFF9' <= r && r <= '\uFFFB': // annotation controls
		return "a control character"
	}
	return ""
}

// isVisible reports whether r shows on its own. It rules runes out rather than
// in, so that emoji newer than Go's Unicode tables count.
func isVisible(r rune) bool {
	return !unicode.In(r, unicode.Z, unicode.M, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point)
}

// tallestStack returns the most combining marks on any one character of text.
func tallestStack(text string) int {
	tallest := 0
	for characters := uniseg.NewGraphemes(text); characters.Next(); {
		marks := 0
		for _, r := range characters.Str() {
			if unicode.IsMark(r) {
				marks++
			}
		}
		tallest = max(tallest, marks)
	}
	return tallest
}
