package rivalry_test

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/social/rivalry"
	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/match"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEachRaceCountsOnceAndIsReadOnce(t *testing.T) {
	t.Parallel()
	ctx, st, quiet := t.Context(), testbed.Embedded(t), telemetry.New(slog.New(slog.DiscardHandler))
	players := player.NewService(st, quiet)
	histories := stats.NewService(st, players, leaderboard.NewService(st, quiet), quiet)
	results, read := map[string]match.Result{}, 0
	s := rivalry.NewService(st, histories, func(_ context.Context, ids []string) (found []match.Result, _ error) {
		for _, id := range ids {
			found = append(found, results[id])
		}
		read += len(ids)
		return found, nil
	})
	newPlayer := func() string {
		p, _, err := players.Create(ctx, player.Edits{})
		check(t, err)
		return p.ID
	}
	ann, bo, cy := newPlayer(), newPlayer(), newPlayer()
	race := func(minute int, places map[string]int) match.Result {
		r := match.Result{EndedAt: time.Unix(int64(60*minute), 0)}
		r.Spec.ID, r.Spec.Mode, r.Spec.Rules = uuid.NewString(), match.ModeRace, "exit/1"
		for id, place := range places {
			r.Spec.Racers = append(r.Spec.Racers, match.Racer{ID: id})
			r.Standings = append(r.Standings, match.Standing{Racer: match.Racer{ID: id}, Place: place, State: match.Resigned})
		}
		results[r.Spec.ID] = r
		check(t, histories.Record(ctx, r))
		return r
	}
	// expect checks Ann's wins, losses and ties against each friend, and how many results that took.
	expect := func(when string, reads int, want map[string][3]int) {
		t.Helper()
		var friends []string
		for id := range want {
			friends = append(friends, id)
		}
		read = 0
		tallies, err := s.Tallies(ctx, ann, friends)
		check(t, err)
		for id, counts := range want {
			if got := tallies[id]; [3]int{got.Won, got.Lost, got.Tied} != counts {
				t.Errorf("%s: got %+v, want %v", when, got, counts)
			}
		}
		if read != reads {
			t.Errorf("%s: read %d results, want %d", when, read, reads)
		}
	}

	expect("with no races", 0, map[string][3]int{bo: {}})
	first := race(10, map[string]int{ann: 1, bo: 2, cy: 3})
	race(11, map[string]int{ann: 1})
	race(12, map[string]int{bo: 1, cy: 2})
	expect("at first", 1, map[string][3]int{bo: {1, 0, 0}})
	check(t, histories.Record(ctx, first))
	expect("after a race is settled again", 0, map[string][3]int{bo: {1, 0, 0}})
	race(13, map[string]int{bo: 1, ann: 2})
	race(14, map[string]int{ann: 1, bo: 1})
	expect("after two more", 2, map[string][3]int{bo: {1, 1, 1}})
	race(15, map[string]int{cy: 1, ann: 2, bo: 3})
	expect("with a new friend", 1+4, map[string][3]int{bo: {2, 1, 1}, cy: {1, 1, 0}})
	race(1, map[string]int{bo: 1, ann: 2})
	expect("after an old race is settled late", 5, map[string][3]int{bo: {2, 2, 1}, cy: {1, 1, 0}})

	for i := range first.Standings {
		first.Standings[i].Removed = first.Standings[i].ID == bo
	}
	check(t, s.Forget(ctx, ann))
	expect("after a result is removed", 5, map[string][3]int{bo: {1, 2, 1}, cy: {1, 1, 0}})
}
