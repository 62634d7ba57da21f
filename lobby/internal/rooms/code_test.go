package rooms_test

import (
	"testing"

	"github.com/impatience-race/impatience/lobby/internal/rooms"
)

func TestParseCode(t *testing.T) {
	for _, typed := range []string{
		"K701QX", "k701qx", " K70 1QX\n", "K70-1QX", "K70–1QX", "k7oiqx", "K7OLQX", "K701QX.", "\ufeffK701QX",
		"https://cards.example/r/K701QX", "cards.example/watch/k701qx/?from=chat#top",
	} {
		if code, err := rooms.ParseCode(typed); code != "K701QX" {
			t.Errorf("%q: got %q, %v", typed, code, err)
		}
	}
	for _, typed := range []string{"", "K701Q", "K701QXX", "K7A1QX", "K7é1Q", "https://cards.example/"} {
		if code, err := rooms.ParseCode(typed); err == nil {
			t.Errorf("%q was read as %q", typed, code)
		}
	}
}

func TestNewCodesParseAsThemselves(t *testing.T) {
	for range 1000 {
		code := rooms.NewCode()
		if got, err := rooms.ParseCode(code); got != code {
			t.Fatalf("%q: got %q, %v", code, got, err)
		}
	}
}
