package bot_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/impatience-race/impatience/internal/player/usertext"
	"github.com/impatience-race/impatience/match/internal/bot"
)

func TestAFullRoomOfBotsHasDistinctValidNames(t *testing.T) {
	for _, level := range bot.Levels() {
		var taken []string
		for range 100 {
			name := bot.Name(level, taken)
			if clean, err := usertext.Name(name); clean != name || slices.Contains(taken, name) {
				t.Fatalf("%s bot %d is called %q (%v)", level, len(taken)+1, name, err)
			}
			taken = append(taken, name)
		}
	}
}

func TestANameIsTakenInAnyCase(t *testing.T) {
	first := bot.Name(bot.Hard, nil)
	if second := bot.Name(bot.Hard, []string{strings.ToUpper(first)}); second == first {
		t.Errorf("a bot is called %q beside %q", second, strings.ToUpper(first))
	}
}
