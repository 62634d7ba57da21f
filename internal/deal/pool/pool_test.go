package pool

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/games/rulebook"
)

// checkDeals draws n deals of one kind, each of which must be fit to race and new.
func checkDeals(t *testing.T, k kind, n int, draw func(context.Context, *engine.Game, solver.Difficulty) (engine.Deal, error)) {
	t.Helper()
	seen := make(map[engine.Deal]bool)
	for range n {
		deal, err := draw(t.Context(), k.game, k.difficulty)
		if err != nil {
			t.Fatal(err)
		}
		solution, err := solver.Solve(t.Context(), deal.Position())
		if err != nil || solution.Verdict != solver.Winnable {
			t.Errorf("%s is %v: %v", deal.Code(), solution.Verdict, err)
		}
		if grade := solver.Grade(deal.Position()); deal.Game() != k.game || grade != k.difficulty {
			t.Errorf("asked for %s %s, got %s %s", k.difficulty, k.game.ID(), grade, deal.Code())
		}
		if seen[deal] {
			t.Errorf("%s was dealt twice", deal.Code())
		}
		seen[deal] = true
	}
}

func TestPick(t *testing.T) {
	for k := range NewPool().shelves {
		if rulebook.Of(k.game).Mechanics.Stock == "" { // the others take seconds to grade under the race detector
			checkDeals(t, k, 3, Pick)
		}
	}
}

func TestPickStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Pick(ctx, engine.Games()[0], solver.Easy); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestUnknownDifficultyIsRefused(t *testing.T) {
	if deal, err := NewPool().Take(t.Context(), engine.Games()[0], ""); err == nil {
		t.Errorf("got %s", deal.Code())
	}
}

func TestPoolDealsWithoutRunning(t *testing.T) {
	checkDeals(t, kind{engine.Games()[0], solver.Medium}, 2, NewPool().Take)
}

// synctest.Wait returns only when Run is blocked on a channel, and synctest.Test
// only when it has exited.
func TestPoolStocksWhatIsTakenThenRests(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pool := NewPool()
		go pool.Run(t.Context())
		played := kind{engine.Games()[0], solver.Medium}
		checkDeals(t, played, 1, pool.Take)

		// No pick succeeds under an ended context, so these come from the shelf.
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		checkDeals(t, played, shelfSize, func(_ context.Context, game *engine.Game, d solver.Difficulty) (engine.Deal, error) {
			synctest.Wait()
			return pool.Take(ended, game, d)
		})

		synctest.Wait()
		for k, shelf := range pool.shelves {
			want := 0
			if k == played {
				want = shelfSize
			}
			if len(shelf) != want {
				t.Errorf("%d %s deals of %s are ready, want %d", len(shelf), k.difficulty, k.game.ID(), want)
			}
		}
	})
}
