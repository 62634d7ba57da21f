package usertext_test

import (
	"testing"

	"github.com/impatience-race/impatience/internal/player/usertext"
)

func TestWithoutTakesOutANameButNoPartOfAWord(t *testing.T) {
	for _, c := range []struct{ text, name, want string }{
		{"AL’s finals, by al", "Al", "••’s finals, by ••"},
		{"Big Émile's cup", "big émile", "•••••••••'s cup"},
		{"太郎の部屋", "太郎", "••の部屋"},
		{"Club night", "", "Club night"},
		{"Al", "Alan", "Al"},
	} {
		got := usertext.Without(c.text, c.name)
		if got != c.want || usertext.Without(got, c.name) != got {
			t.Errorf("%q without %q is %q, want %q and no more change", c.text, c.name, got, c.want)
		}
	}
}
