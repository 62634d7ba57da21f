package player_test

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/telemetry"
)

// runningOn returns a Service whose store has players as a release with no lists left them, oldest first.
func runningOn(tb testing.TB, st store.Store, names []string, banned string) *player.Service {
	tb.Helper()
	var items []store.Item
	for i, name := range names {
		id := uuid.NewString()
		value, err := store.Encode(keys.Player, map[string]any{"id": id, "name": name, "createdAt": time.Unix(int64(i), 0), "banned": name == banned})
		if err != nil {
			tb.Fatal(err)
		}
		items = append(items, store.Item{Name: keys.Player.Prefix + id, Record: &store.Record{Value: value, Version: 1}})
	}
	if err := st.(store.Portable).Load(tb.Context(), items); err != nil {
		tb.Fatal(err)
	}
	s := player.NewService(st, telemetry.New(slog.New(slog.DiscardHandler)))
	ctx, stop := context.WithCancel(tb.Context())
	stopped := make(chan struct{})
	go func() { defer close(stopped); s.Run(ctx) }()
	tb.Cleanup(func() { stop(); <-stopped })
	for {
		if _, err := s.Count(ctx, player.Everyone); err == nil {
			return s
		} else if refusal.CodeOf(err) != refusal.Unavailable {
			tb.Fatal(err)
		}
	}
}

func TestSearchFindsOldPlayersAndNewAsPeopleType(t *testing.T) {
	testbed.Each(t, func(t *testing.T, st store.Store) {
		s := runningOn(t, st, []string{"Ivan", "Zoë Ann", "Sраm"}, "Ivan") // the last has Cyrillic letters
		if _, _, err := s.Create(t.Context(), player.Edits{Name: new("Joanna")}); err != nil {
			t.Fatal(err)
		}
		find := func(list player.List, text string) (names []string) {
			for from, more := 0, true; more; more = from > 0 {
				page, err := s.Search(t.Context(), list, text, from, 1)
				if err != nil {
					t.Fatal(err)
				}
				for _, a := range page.Accounts {
					names = append(names, a.Name)
				}
				from = page.Next
			}
			return names
		}
		for text, want := range map[string][]string{
			"A NN": {"Joanna", "Zoë Ann"}, "zoe": {"Zoë Ann"}, "ivan": {"Ivan"}, "spam": {"Sраm"}, "nobody": nil, "": {"Joanna", "Sраm", "Zoë Ann", "Ivan"},
		} {
			if got := find(player.Everyone, text); !slices.Equal(got, want) {
				t.Errorf("%q found %q, want %q", text, got, want)
			}
		}
		if got := find(player.Restricted, ""); !slices.Equal(got, []string{"Ivan"}) {
			t.Errorf("the banned are %q", got)
		}
	})
}

// BenchmarkSearch is the most that one search costs: it finds nobody, and stops at its limit.
func BenchmarkSearch(b *testing.B) {
	names := make([]string, 20_000)
	for i := range names {
		names[i] = fmt.Sprint("Calm Otter ", i)
	}
	s := runningOn(b, testbed.Embedded(b), names, "")
	for b.Loop() {
		if page, err := s.Search(b.Context(), player.Everyone, "nobody", 0, 50); err != nil || page.Next != 5000 {
			b.Fatal(page.Next, err)
		}
	}
}
