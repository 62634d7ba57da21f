package choices_test

import (
	"testing"

	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/lobby/internal/choices"
)

// A race's difficulty names the board that its times go on, so it has one spelling.
func TestADifficultyIsKeptAsTheBoardsSpellIt(t *testing.T) {
	choose := func(typed solver.Difficulty) (solver.Difficulty, error) {
		settings, err := choices.Resolver{}.ForNewRoom(t.Context(), wire.Choices{Game: new("exit"), Difficulty: &typed})
		return settings.Difficulty, err
	}
	for _, typed := range []solver.Difficulty{"easy", "EASY", " Easy "} {
		if got, err := choose(typed); got != solver.Easy || err != nil {
			t.Errorf("%q is kept as %q, %v", typed, got, err)
		}
	}
	if _, err := choose("expert"); refusal.CodeOf(err) != refusal.BadRequest {
		t.Errorf("an unknown difficulty: %v", err)
	}
}
