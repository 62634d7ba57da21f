package usertext

import (
	"strings"
	"unicode"
)

// Without returns text with dots wherever a name stands in it, in any case, but not
// inside a longer word. The result is no longer than text.
func Without(text, name string) string {
	runes, length := []rune(text), len([]rune(name))
	for start := 0; length > 0 && start+length <= len(runes); start++ {
		end := start + length
		if strings.EqualFold(string(runes[start:end]), name) && !splitsWord(runes, start) && !splitsWord(runes, end) {
			copy(runes[start:end], []rune(strings.Repeat("•", length)))
		}
	}
	return string(runes)
}

// splitsWord reports whether position i is between two letters of a script that has
// capitals. Most other scripts do not set words apart.
func splitsWord(runes []rune, i int) bool {
	cased := func(r rune) bool { return unicode.IsUpper(r) || unicode.IsLower(r) }
	return i > 0 && i < len(runes) && cased(runes[i-1]) && cased(runes[i])
}
