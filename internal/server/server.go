// Package server is one node: it wires the services to a store and serves them
// over HTTP and WebSockets. No other package knows either protocol.
package server

import (
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"net/url"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/impatience-race/impatience/internal/deal/pool"
	"github.com/impatience-race/impatience/internal/deal/solverqueue"
	"github.com/impatience-race/impatience/internal/hub"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/presence"
	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/internal/replay"
	"github.com/impatience-race/impatience/internal/rooms"
	"github.com/impatience-race/impatience/internal/server/livetopic"
	"github.com/impatience-race/impatience/internal/solo"
	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/match"
	"github.com/impatience-race/impatience/match/referee"
)

// Config is what an operator decides. Start from DefaultConfig.
type Config struct {
	// PublicURL is where players reach the site, if a request's own host will not do.
	PublicURL *url.URL
	// LANURL is where the local network reaches this node. It goes into invites
	// made on this machine, whose "localhost" would be no use to a friend.
	LANURL *url.URL
	// TrustedProxies are the peers whose X-Forwarded-* headers are believed.
	TrustedProxies []netip.Prefix
	Countdown      time.Duration
	// AddressLimit is how many players, rooms and sockets one address may make at
	// once. Zero lifts the limit.
	AddressLimit int
	MessageRate  int // a second, on one socket
	MaxWatchers  int // in one room, on this node
	// AdminToken opens the administration routes. With none they stay shut.
	AdminToken string
	// PrivateMetrics keeps /metrics off the site, for an operator who serves
	// [Server.Metrics] elsewhere.
	PrivateMetrics bool
	Log            *slog.Logger
}

// DefaultConfig returns the documented defaults.
func DefaultConfig() Config {
	return Config{Countdown: 5 * time.Second, AddressLimit: 200, MessageRate: 30, MaxWatchers: 2000, Log: slog.Default()}
}

// Server is an [http.Handler] for the whole site.
type Server struct {
	http.Handler
	config  Config
	log     *slog.Logger
	metrics *telemetry.Metrics

	store    store.Store
	players  *player.Service
	boards   *leaderboard.Service
	careers  *stats.Service
	rooms    *rooms.Service
	referee  *referee.Referee
	archive  *replay.Service
	solo     *solo.Service
	hubs     *hub.Hubs
	feed     *livetopic.Feed
	crowds   *outbox.Pacer
	workers  workers
	entrance entrance

	limits  *addressLimits
	sockets sockets

	stop       context.CancelFunc
	background sync.WaitGroup
}

// New starts a node on st. Close it before closing st.
func New(st store.Store, config Config) *Server {
	s := &Server{config: config, log: config.Log, metrics: telemetry.New(), store: st, limits: newAddressLimits(config.AddressLimit)}
	s.crowds, s.entrance = outbox.NewCrowdPacer(), newEntrance()
	leases, deals, advice := presence.New(st), pool.NewPool(), solverqueue.New()
	s.players = player.NewService(st)
	s.boards = leaderboard.NewService(st)
	s.careers = stats.NewService(st, s.players, s.boards)
	s.rooms = rooms.NewService(rooms.Config{
		Store:     st,
		Leases:    leases,
		Deals:     deals,
		Advisor:   advice,
		Boards:    s.boards,
		Countdown: config.Countdown,
	})
	s.referee = referee.Start(st, advice, referee.Settler{Rate: s.careers.Rate, Settle: s.settle}, s.metrics, s.log)
	s.archive = replay.NewService(st, s.referee, s.players, advice)
	s.solo = solo.NewService(st, s.rooms, s.referee, advice)
	s.hubs = hub.New(hub.Services{
		Store:   st,
		Leases:  leases,
		Players: s.players,
		Rooms:   s.rooms,
		Referee: s.referee,
		Crowds:  s.crowds,
		Metrics: s.metrics,
		Log:     s.log,
	}, config.MaxWatchers)
	s.feed = livetopic.New(s.crowds)
	s.Handler = s.routes()

	ctx, stop := context.WithCancel(context.Background())
	s.stop = stop
	stopExpelling := s.players.OnExpulsion(s.sockets.expel)
	s.background.Go(func() {
		defer stopExpelling()
		deals.Run(ctx)
	})
	return s
}

// settle tells the room last, so that whoever sees a result finds it already in
// their statistics and on the boards.
func (s *Server) settle(ctx context.Context, result match.Result) error {
	if err := s.careers.Settle(ctx, result); err != nil {
		return err
	}
	return s.rooms.Conclude(ctx, result)
}

// Metrics returns the handler that Prometheus scrapes.
func (s *Server) Metrics() http.Handler {
	return promhttp.HandlerFor(s.metrics.Registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4})
}

// Drain turns the node unready and tells its clients to reconnect, which they
// can do on any node. It returns once their sockets have closed.
func (s *Server) Drain() { s.sockets.drain() }

// Close drains the node and stops its background work.
func (s *Server) Close() {
	s.Drain()
	s.hubs.Close()
	s.feed.Wait()
	s.crowds.Stop()
	s.workers.close()
	s.referee.Close()
	s.stop()
	s.background.Wait()
}
