package backup

import (
	"log/slog"
	"testing"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/social/friends"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

func TestAFriendshipMadeDuringAnExportIsOnBothSidesOrNeither(t *testing.T) {
	t.Parallel()
	ctx, quiet := t.Context(), telemetry.New(slog.New(slog.DiscardHandler))
	from := testbed.Redis(t, redistest.Start(t).URL()).(store.Portable)
	players := player.NewService(from, quiet)
	live := friends.NewService(from, players, quiet)
	var pairs [][2]string
	text := exported(t, busy{from, func(int, int) {
		var pair [2]string
		for i := range pair {
			p, _, err := players.Create(ctx, player.Edits{})
			must(t, err)
			pair[i] = p.ID
		}
		for i := range pair {
			_, err := live.Ask(ctx, pair[i], pair[1-i])
			must(t, err)
		}
		pairs = append(pairs, pair)
	}})
	into := embedded(t)
	must(t, restore(t, text, into))

	restored, outcomes := friends.NewService(into, player.NewService(into, quiet), quiet), map[friends.State]int{}
	for _, pair := range pairs {
		var states [2]friends.State
		for i := range pair {
			circle, err := restored.Circle(ctx, pair[i])
			must(t, err)
			states[i] = circle.Find(pair[1-i]).State
		}
		if states[0] != states[1] {
			t.Errorf("two friends are restored as %q", states)
		}
		outcomes[states[0]]++
	}
	if outcomes[friends.Friends] == 0 || outcomes[""] == 0 {
		t.Errorf("some outcome went untested: %v", outcomes)
	}
}
