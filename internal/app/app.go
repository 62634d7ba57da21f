// Package app is one node. It builds the services on a store, joins them to each
// other and to the server, and runs their background work.
package app

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/impatience-race/impatience/internal/backup/schedule"
	"github.com/impatience-race/impatience/internal/cup"
	"github.com/impatience-race/impatience/internal/deal/pool"
	"github.com/impatience-race/impatience/internal/deal/solverqueue"
	"github.com/impatience-race/impatience/internal/fairplay"
	"github.com/impatience-race/impatience/internal/moderation"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/internal/replay"
	"github.com/impatience-race/impatience/internal/screen"
	"github.com/impatience-race/impatience/internal/server"
	"github.com/impatience-race/impatience/internal/server/joincode"
	"github.com/impatience-race/impatience/internal/social"
	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/due"
	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/lobby"
	"github.com/impatience-race/impatience/match"
	"github.com/impatience-race/impatience/match/referee"
)

// Config is what an operator decides. Start from DefaultConfig.
type Config struct {
	server.Config
	Countdown   time.Duration
	MaxWatchers int // in one room, on this node
	Log         *slog.Logger
}

// DefaultConfig returns the documented defaults.
func DefaultConfig() Config {
	return Config{
		Config:      server.Config{AddressLimit: 200, MessageRate: 30},
		Countdown:   5 * time.Second,
		MaxWatchers: 2000,
		Log:         slog.Default(),
	}
}

// App is a running node, and an [http.Handler] for the whole site.
type App struct {
	*server.Server

	telemetry  *telemetry.Telemetry
	players    *player.Service
	deals      *pool.Pool
	crowdPacer *outbox.Pacer
	stats      *stats.Service
	referee    *referee.Referee
	social     *social.Service
	lobby      *lobby.Service
	cups       *cup.Service
	moderation *moderation.Service
	fairPlay   *fairplay.Service

	stop       context.CancelFunc
	background sync.WaitGroup
}

// Start starts a node on st. Close it before closing st.
func Start(st store.Store, config Config) *App {
	a := build(st, config)
	ctx, stop := context.WithCancel(context.Background())
	a.stop = stop
	a.background.Go(func() { a.players.WatchTakedowns(ctx) })
	a.background.Go(func() { a.deals.Run(ctx) })
	a.background.Go(func() { a.referee.Run(ctx) })
	a.background.Go(func() { a.social.Run(ctx) })
	a.background.Go(func() { a.players.Run(ctx) })
	a.background.Go(func() { a.lobby.Run(ctx) })
	a.background.Go(func() { a.cups.Run(ctx) })
	a.background.Go(func() { a.fairPlay.Run(ctx) })
	a.background.Go(func() { due.Poll(ctx, a.telemetry, a.dueQueues()...) })
	return a
}

// resultFeeds lists what every race's result feeds, in order. The room comes last,
// so that whoever sees a result finds it already in their statistics and on the boards.
func (a *App) resultFeeds() []referee.Feed {
	return []referee.Feed{
		{Name: "statistics", Apply: a.stats.Record},
		{Name: "evidence", Apply: func(ctx context.Context, r match.Result) error { return a.fairPlay.Record(ctx, r) }},
		{Name: "the cup", Apply: func(ctx context.Context, r match.Result) error { return a.cups.Record(ctx, r) }},
		{Name: "the room", Apply: func(ctx context.Context, r match.Result) error { return a.lobby.Conclude(ctx, r) }},
	}
}

// amendmentFeeds lists what counts a result again after a removal or a restoration, besides statistics.
func (a *App) amendmentFeeds() []referee.Feed {
	return []referee.Feed{
		{Name: "friends' records", Apply: a.social.Recount},
		{Name: "the cup", Apply: a.cups.Record},
		{Name: "the room", Apply: a.lobby.Amend},
	}
}

// erasers lists what goes when a player deletes themselves.
func (a *App) erasers() []moderation.Eraser {
	return []moderation.Eraser{
		{Name: "statistics", Erase: a.stats.Delete},
		{Name: "evidence", Erase: a.fairPlay.Forget},
		{Name: "cups", Erase: a.cups.Forget},
		{Name: "friends", Erase: a.social.Forget},
		{Name: "unfinished games", Erase: a.lobby.Forget},
		{Name: "rooms", Erase: a.lobby.EraseVisits},
	}
}

// rate completes a result that is about to be written: who was absent, and the others' ratings.
func (a *App) rate(ctx context.Context, result *match.Result) error {
	if err := a.lobby.MarkAbsent(ctx, result); err != nil {
		return err
	}
	return a.stats.Rate(ctx, result)
}

// dueQueues lists the kinds of durable job that this node runs.
func (a *App) dueQueues() []due.Queue {
	return []due.Queue{a.referee.DueRaces(), a.cups.DueJobs(), a.moderation.DueJobs(), a.moderation.DueAmendments(), a.fairPlay.DueJobs()}
}

// build constructs the services, and starts nothing.
func build(st store.Store, config Config) *App {
	t := telemetry.New(config.Log)
	a := &App{telemetry: t, deals: pool.NewPool(), crowdPacer: outbox.NewCrowdPacer()}
	solver, players, boards := solverqueue.New(), player.NewService(st, t), leaderboard.NewService(st, t)
	a.players = players
	a.stats = stats.NewService(st, players, boards, t)
	a.referee = referee.New(referee.Config{Store: st, Solver: solver, Telemetry: t, Rate: a.rate, Feeds: a.resultFeeds()})
	// Cups are built on the lobby and the replays, which call back into them.
	sealedUntil := func(ctx context.Context, round match.CupRound, viewerID string) (time.Time, error) {
		return a.cups.SealedUntil(ctx, round, viewerID)
	}
	replays := replay.NewService(st, a.referee, players, solver, sealedUntil)
	a.social = social.New(social.Config{Store: st, Players: players, Stats: a.stats, Results: a.referee.Results, Telemetry: t})
	a.lobby = lobby.New(lobby.Config{
		Store:        st,
		Players:      players,
		Boards:       boards,
		Referee:      a.referee,
		Replays:      replays,
		Solver:       solver,
		Online:       a.social.Online,
		EitherBlocks: a.social.Friends.EitherBlocks,
		Deals:        a.deals,
		CrowdPacer:   a.crowdPacer,
		Telemetry:    t,
		Countdown:    config.Countdown,
		MaxWatchers:  config.MaxWatchers,
		EnterCup:     func(ctx context.Context, id string, p player.Player) error { return a.cups.Enter(ctx, id, p.ID, nil) },
		CupChanged:   func(ctx context.Context, id string) error { return a.cups.Poke(ctx, id) },
		SealedUntil:  sealedUntil,
	})
	a.cups = cup.New(cup.Config{
		Store:     st,
		Players:   players,
		Stats:     a.stats,
		Social:    a.social,
		Lobby:     a.lobby,
		Results:   a.referee.Results,
		Telemetry: t,
	})
	a.fairPlay = fairplay.New(fairplay.Config{
		Store:     st,
		Players:   players,
		Stats:     a.stats,
		Referee:   a.referee,
		Solve:     solver.Solve,
		Telemetry: t,
		Flag: func(ctx context.Context, playerID, summary string, raceIDs []string) error {
			return a.moderation.Flag(ctx, playerID, summary, raceIDs)
		},
	})
	a.moderation = moderation.New(moderation.Config{
		Store:      st,
		Players:    players,
		Stats:      a.stats,
		Social:     a.social,
		Referee:    a.referee,
		Telemetry:  t,
		Erasers:    a.erasers(),
		Quote:      a.lobby.Quote,
		UpdateCups: a.cups.FollowAccount,

		AmendmentFeeds: a.amendmentFeeds(),
	})
	a.Server = server.New(config.Config, server.Services{
		Store:      st,
		Players:    players,
		Lobby:      a.lobby,
		Cups:       a.cups,
		Screens:    screen.NewService(st, joincode.Normalize(config.JoinCode)),
		Stats:      a.stats,
		Social:     a.social,
		Replays:    replays,
		Moderation: a.moderation,
		FairPlay:   a.fairPlay,
		Backups:    schedule.New(st, t),
		CrowdPacer: a.crowdPacer,
		Telemetry:  t,
	})
	a.addGauges(solver)
	return a
}

// Close drains the node and stops its background work.
func (a *App) Close() {
	a.Server.Close()
	a.lobby.Close()
	a.crowdPacer.Stop()
	a.stop()
	a.background.Wait()
}
