package bot_test

import (
	"strings"
	"testing"

	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/match/internal/bot"
)

func TestParseLevel(t *testing.T) {
	for _, level := range bot.Levels() {
		for _, text := range []string{string(level), " " + strings.ToUpper(string(level))} {
			if got, err := bot.ParseLevel(text); got != level || err != nil {
				t.Errorf("ParseLevel(%q) = %q, %v", text, got, err)
			}
		}
	}
	for _, text := range []string{"", "grandmaster"} {
		_, err := bot.ParseLevel(text)
		if refusal.CodeOf(err) != refusal.BadRequest || !strings.Contains(err.Error(), "easy, medium, hard or expert") {
			t.Errorf("ParseLevel(%q) gives %v; want a refusal that lists the levels", text, err)
		}
	}
}
