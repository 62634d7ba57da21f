package engine_test

import (
	"strings"
	"testing"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/internal/enginetest"
)

func TestGamesAreFoundByIDAndByRules(t *testing.T) {
	for i, want := range []struct{ id, name, rules string }{
		{"fourteen", "Fourteen Out", "fourteen/1"},
		{"exit", "Exit", "exit/1"},
		{"nestor", "Nestor", "nestor/1"},
		{"pyramid", "Pyramid", "pyramid/1"},
		{"baroness", "Baroness", "baroness/1"},
		{"elevens", "Elevens", "elevens/1"},
	} {
		game := engine.Games()[i]
		if game.ID() != want.id || game.Name() != want.name || game.Rules() != want.rules || game.Summary() == "" {
			t.Errorf("game %d is %s, %s, %s; want %v", i, game.ID(), game.Name(), game.Rules(), want)
		}
		if got, err := engine.GameByID(want.id); got != game {
			t.Errorf("GameByID(%q) is another game: %v", want.id, err)
		}
		if got, err := engine.GameByRules(want.rules); got != game {
			t.Errorf("GameByRules(%q) is another game: %v", want.rules, err)
		}
	}
	if _, err := engine.GameByID("spider"); err == nil || !strings.Contains(err.Error(), "fourteen, exit") {
		t.Errorf("an unknown game: %v; want the choices", err)
	}
	if _, err := engine.GameByRules("exit/2"); err == nil {
		t.Error("rules from a later release were accepted")
	}
}

func TestEachGameHasItsMatches(t *testing.T) {
	// Two ranks make 16 pairs, and one rank makes 6.
	for id, want := range map[string]int{
		"fourteen": 6*16 + 6, "exit": 5*16 + 6 + 4*3, "nestor": 13 * 6,
		"pyramid": 6*16 + 4, "baroness": 6*16 + 4, "elevens": 5*16 + 4*4*4,
	} {
		matches := enginetest.Game(t, id).Matches()
		if len(playSet(t, matches)) != want || len(matches) != want {
			t.Errorf("%s has %d matches, want %d", id, len(matches), want)
		}
	}
}

func TestMatchesAreExactlyWhatApplyAccepts(t *testing.T) {
	for _, id := range []string{"fourteen", "exit", "nestor", "baroness", "elevens"} {
		game := enginetest.Game(t, id)
		listed := playSet(t, game.Matches())
		for _, play := range everyPlay(game) {
			if play.Action() != engine.Remove {
				continue
			}
			piles := strings.Join(strings.Fields(play.String())[1:], "|")
			if _, err := enginetest.Position(t, id, piles).Apply(play); (err == nil) != listed[play] {
				t.Errorf("%s: %v: listed = %v, but Apply: %v", id, play, listed[play], err)
			}
		}
	}
}
