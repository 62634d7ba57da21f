package loadgen

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/app"
	"github.com/impatience-race/impatience/internal/loadgen/floor"
	"github.com/impatience-race/impatience/internal/store/boltstore"
	"github.com/impatience-race/impatience/internal/testkit/redistest"
)

func TestMain(m *testing.M) { redistest.Main(m) }

// node returns a real server on the embedded store.
func node(t *testing.T, adjust func(*app.Config)) http.Handler {
	t.Helper()
	st, err := boltstore.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = st.Close() })
	config := app.DefaultConfig()
	config.Countdown, config.Log = 50*time.Millisecond, slog.New(slog.NewTextHandler(t.Output(), nil))
	if adjust != nil {
		adjust(&config)
	}
	s := app.Start(st, config)
	t.Cleanup(s.Close)
	return s
}

// planFor serves h, and returns a plan in which each of 7 racers makes 10 measured moves.
func planFor(t *testing.T, h http.Handler) Plan {
	t.Helper()
	site := httptest.NewServer(h)
	t.Cleanup(site.Close)
	game, err := engine.GameByID("fourteen")
	if err != nil {
		t.Fatal(err)
	}
	return Plan{
		Site: &url.URL{Scheme: "http", Host: site.Listener.Addr().String()}, Game: game,
		Racers: 7, RoomSize: 4, Interval: 100 * time.Millisecond, RaceMoves: maxRaceMoves,
		Heartbeat: 500 * time.Millisecond, Grain: time.Millisecond, Warmup: 200 * time.Millisecond, Duration: time.Second,
	}
}

// finish runs a plan that should go without a hitch.
func finish(t *testing.T, plan Plan) *Report {
	t.Helper()
	if err := plan.Check(); err != nil {
		t.Fatal(err)
	}
	r, err := Run(t.Context(), plan, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	r.Print(t.Output())
	if len(r.Errors) > 0 || r.Rooms.Acknowledged != r.Rooms.Moves || r.Rooms.Ack.Count != r.Rooms.Moves {
		t.Errorf("want no errors, and each move acknowledged and timed once")
	}
	return r
}

func expect(t *testing.T, what string, got, want int) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %d, want %d", what, got, want)
	}
}

// runUntil interrupts a run at its first progress line of a stage.
func runUntil(t *testing.T, plan Plan, stage string) *Report {
	t.Helper()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	r, err := Run(ctx, plan, writerFunc(func(line []byte) {
		if strings.Contains(string(line), stage) {
			interrupt()
		}
	}))
	if err != nil {
		t.Fatal(err)
	}
	r.Print(t.Output())
	return r
}

type writerFunc func([]byte)

func (f writerFunc) Write(p []byte) (int, error) {
	f(p)
	return len(p), nil
}

func boardSize(t *testing.T, h http.Handler, board string) int {
	t.Helper()
	w := httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/api/v1/leaderboards/fourteen/"+board, http.NoBody))
	var page struct{ Size *int }
	if err := json.Unmarshal(w.Body.Bytes(), &page); err != nil || page.Size == nil {
		t.Fatalf("the %s board: %s", board, w.Body)
	}
	return *page.Size
}

func TestLongRace(t *testing.T) {
	t.Parallel()
	plan := planFor(t, node(t, nil))
	plan.BigRoom, plan.Watchers = 3, 2
	r := finish(t, plan)
	expect(t, "moves", r.Rooms.Moves, 70)
	expect(t, "moves in the big room", r.BigRoom.Moves, 30)
	expect(t, "sends", r.SendLateness.Count, 100)
	expect(t, "boards at a start", r.Start.BoardLate.Count, 10)
	expect(t, "races ended", r.Rooms.RacesEnded, 0)
	// How many are seen before the run ends depends on the machine's speed.
	if seen, most := r.Rooms.RivalSees.Count, 10*(4*3+3*2); seen == 0 || seen > most {
		t.Errorf("rivals saw %d moves of %d", seen, most)
	}
	if seen := r.BigRoom.WatcherSees.Count; seen == 0 || seen > 30 {
		t.Errorf("the sampled watcher saw %d moves of 30", seen)
	}
}

func TestARunThatMeasuresNoMoveSaysSo(t *testing.T) {
	t.Parallel()
	plan := planFor(t, node(t, nil))
	plan.Duration = time.Nanosecond
	if warnings := strings.Join(finish(t, plan).Warnings, " "); !strings.Contains(warnings, "No move fell") {
		t.Errorf("the warnings are %q", warnings)
	}
}

func TestShortRacesLeaveTheBoardsAlone(t *testing.T) {
	t.Parallel()
	site := node(t, nil)
	plan := planFor(t, site)
	plan.RaceMoves, plan.Warmup, plan.Duration = 3, 0, 3*time.Second
	if r := finish(t, plan); r.Rooms.RacesEnded == 0 || r.Start.BoardLate.Count <= plan.Racers {
		t.Error("no room raced again")
	}
	for _, board := range []string{"rating", "victories", "fastest"} {
		expect(t, board, boardSize(t, site, board), 0)
	}
}

func TestRatedDuelsChangeTheWatchedBoard(t *testing.T) {
	t.Parallel()
	// Races begin in the past, so that a duel is all but over when its cards arrive.
	// Its moves are then sent at once, so a quick machine would pass the usual message rate.
	site := node(t, func(c *app.Config) { c.Countdown, c.MessageRate = -10500*time.Millisecond, 10_000 })
	plan := planFor(t, site)
	plan.Racers, plan.Rated, plan.BoardWatchers, plan.Warmup, plan.Duration = 1, true, 3, 0, 3*time.Second
	if r := finish(t, plan); r.Leaderboard.Count < 3 {
		t.Errorf("3 watchers had %d updates", r.Leaderboard.Count)
	}
	for _, board := range []string{"rating", "victories", "fastest"} {
		expect(t, board+" after the run", boardSize(t, site, board), 0)
	}
}

func TestCutClientsResumeAndResend(t *testing.T) {
	t.Parallel()
	for name, h := range map[string]http.Handler{"node": node(t, nil), "floor": floor.Handler()} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			plan := planFor(t, h)
			plan.Cut = true
			r := finish(t, plan)
			expect(t, "cut", r.Reconnect.Cut, 7)
			expect(t, "resumed", r.Reconnect.Resumed.Count, 7)
			expect(t, "moves, which do not wait for a socket", r.Rooms.Moves, 70)
		})
	}
}

func TestFloor(t *testing.T) {
	t.Parallel()
	plan := planFor(t, floor.Handler())
	plan.Redis = redistest.Start(t).URL()
	r := finish(t, plan)
	expect(t, "moves", r.Rooms.Moves, 70)
	if !r.Floor || r.Server == nil || r.Memory == nil || r.Redis == nil || r.Generator == nil {
		t.Errorf("a figure is missing from %+v", r)
	}
}

func TestAProxyIsMeasuredByItsProcessID(t *testing.T) {
	t.Parallel()
	plan := planFor(t, floor.Handler())
	plan.ProxyPID = -1
	if _, err := Run(t.Context(), plan, io.Discard); err == nil || !strings.Contains(err.Error(), "--proxy-pid") {
		t.Errorf("with no such process, the run gave %v", err)
	}
	if runtime.GOOS == "linux" {
		plan.ProxyPID = os.Getpid()
		if r := finish(t, plan); r.Proxy == nil {
			t.Errorf("the proxy is missing from %+v", r)
		}
	}
}

func TestRateLimitedMovesAreSentAgain(t *testing.T) {
	t.Parallel()
	plan := planFor(t, node(t, func(c *app.Config) { c.MessageRate = 10 }))
	plan.Racers, plan.Heartbeat, plan.Interval, plan.RaceMoves = 1, 0, 5*time.Millisecond, 45
	plan.Warmup, plan.Duration = 0, 250*time.Millisecond
	r, err := Run(t.Context(), plan, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	expect(t, "acknowledged", r.Rooms.Acknowledged, r.Rooms.Moves)
	for what := range r.Errors {
		if !strings.HasPrefix(what, "rate_limited") {
			t.Errorf("unexpected error %q", what)
		}
	}
}

func TestInterruptReportsTheRunSoFar(t *testing.T) {
	t.Parallel()
	plan := planFor(t, floor.Handler())
	plan.Duration = time.Hour
	if r := runUntil(t, plan, "measuring"); !r.Interrupted || r.Seconds == 0 || r.Rooms.Acknowledged != r.Rooms.Moves {
		t.Errorf("while measuring: got %+v", r)
	}
	plan.Warmup = time.Hour
	if r := runUntil(t, plan, "warming up"); !r.Interrupted || r.Seconds != 0 || len(r.Warnings) != 1 {
		t.Errorf("before measuring: got %+v", r)
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	t.Parallel()
	hangUp := http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	for _, tc := range []struct {
		want   string
		site   http.Handler
		adjust func(*Plan)
	}{
		{"--address-limit 0", node(t, func(c *app.Config) { c.AddressLimit = 3 }), func(*Plan) {}},
		{"--max-watchers", node(t, func(c *app.Config) { c.MaxWatchers = 1 }), func(p *Plan) { p.BigRoom, p.Watchers = 1, 3 }},
		{"cannot reach", hangUp, func(*Plan) {}},
		{"not a working Impatience server", http.NotFoundHandler(), func(*Plan) {}},
		{"the floor has no rooms", floor.Handler(), func(p *Plan) { p.BigRoom = 2 }},
		{"has no process_cpu_seconds_total", floor.Handler(), func(p *Plan) { p.Metrics = p.Site.String() + "/healthz" }},
		{"ulimit -n", floor.Handler(), func(p *Plan) { p.Racers = 1<<31 - 1000 }},
	} {
		plan := planFor(t, tc.site)
		tc.adjust(&plan)
		if _, err := Run(t.Context(), plan, io.Discard); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("got %v, want %q", err, tc.want)
		}
	}
}
