package usertext

import "strings"

// Containing returns a test for names that have text in them, whatever their case, spaces,
// accents or look-alike letters. Every name contains the empty text.
func Containing(text string) func(name string) bool {
	// Lowering first keeps a capital I from being taken for an l.
	want := lookOf(strings.ToLower(text))
	return func(name string) bool { return want == "" || strings.Contains(lookOf(strings.ToLower(name)), want) }
}
