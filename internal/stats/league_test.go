package stats_test

import (
	"fmt"
	"log/slog"
	"reflect"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/engine/solver"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/testbed"
	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/match"
)

var (
	monday = time.Date(2026, 3, 2, 0, 0, 0, 0, time.UTC)

	fastest   = leaderboard.Board{Game: "exit", Kind: leaderboard.Fastest, Difficulty: solver.Medium}
	ratings   = leaderboard.Board{Game: "exit", Kind: leaderboard.Rating}
	victories = leaderboard.Board{Game: "exit", Kind: leaderboard.Victories}
)

var quiet = telemetry.New(slog.New(slog.DiscardHandler))

func weekly(b leaderboard.Board, t time.Time) leaderboard.Board {
	b.Week = leaderboard.WeekOf(t)
	return b
}

// league is players, known by name, whose results a test makes up.
type league struct {
	*stats.Service
	t       *testing.T
	store   store.Store
	players *player.Service
	boards  *leaderboard.Service
	ids     map[string]string
}

func inLeague(t *testing.T, test func(*league)) {
	t.Helper()
	testbed.Each(t, func(t *testing.T, st store.Store) {
		l := &league{t: t, store: st, players: player.NewService(st, quiet), boards: leaderboard.NewService(st, quiet), ids: map[string]string{}}
		l.Service = stats.NewService(st, l.players, l.boards, quiet)
		test(l)
	})
}

func (l *league) check(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}

func (l *league) equal(what string, got, want any) {
	l.t.Helper()
	if !reflect.DeepEqual(got, want) {
		l.t.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

func (l *league) id(name string) string {
	if l.ids[name] == "" {
		p, _, err := l.players.Create(l.t.Context(), player.Edits{Name: &name})
		l.check(err)
		l.ids[name] = p.ID
	}
	return l.ids[name]
}

// run is a racer and their time in seconds, or zero for resigning at once. See also gaveUp.
type run struct {
	name    string
	seconds int
}

// result makes the result of a race with those runs, best first. It is rated if
// it has two racers.
func (l *league) result(startsAt time.Time, runs ...run) match.Result {
	r := match.Result{EndedAt: startsAt.Add(5 * time.Minute), Spec: match.Spec{
		Format:     match.Format{Mode: match.ModeRace},
		ID:         uuid.NewString(),
		Rules:      "exit/1",
		DealCode:   "exit-7K3M9QX2AB4D",
		Difficulty: solver.Medium,
		Rated:      len(runs) > 1,
		StartsAt:   startsAt,
	}}
	for i, run := range runs {
		s := match.Standing{Racer: match.Racer{ID: l.id(run.name)}, Place: i + 1, State: match.Resigned, BestLeft: 52 + run.seconds, Moves: 1}
		if run.seconds > 0 {
			s.State, s.BestLeft, s.Moves, s.Plays = match.Cleared, 0, 26+run.seconds%5, 26
			s.Time, s.Score = time.Duration(run.seconds)*time.Second, 6600-10*run.seconds
		} else if i > 0 && runs[i-1].seconds == run.seconds {
			s.Place = r.Standings[i-1].Place
		}
		r.Spec.Racers, r.Standings = append(r.Spec.Racers, s.Racer), append(r.Standings, s)
	}
	l.check(l.Rate(l.t.Context(), &r))
	return r
}

func (l *league) race(startsAt time.Time, runs ...run) match.Result {
	l.t.Helper()
	r := l.result(startsAt, runs...)
	l.check(l.Record(l.t.Context(), r))
	return r
}

func (l *league) stats(name string) stats.Stats {
	c, err := l.Get(l.t.Context(), l.id(name))
	l.check(err)
	if c.Games["exit"] == nil {
		return stats.Stats{}
	}
	return *c.Games["exit"]
}

// shows checks a board against rows such as "Ann 30000".
func (l *league) shows(b leaderboard.Board, q leaderboard.Query, want ...string) {
	l.t.Helper()
	q.Limit = 50
	page, err := l.boards.Read(l.t.Context(), b, q)
	l.check(err)
	var got []string
	for _, e := range page.Entries {
		account, err := l.players.Get(l.t.Context(), e.PlayerID)
		l.check(err)
		got = append(got, fmt.Sprint(account.Name, " ", e.Value))
	}
	l.equal(fmt.Sprint(b), got, want)
}

func (l *league) top(b leaderboard.Board, want ...string) {
	l.t.Helper()
	l.shows(b, leaderboard.Query{}, want...)
}
