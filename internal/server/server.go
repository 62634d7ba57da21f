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

	"github.com/impatience-race/impatience/internal/advisor"
	"github.com/impatience-race/impatience/internal/dealer"
	"github.com/impatience-race/impatience/internal/feed"
	"github.com/impatience-race/impatience/internal/hub"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/presence"
	"github.com/impatience-race/impatience/internal/referee"
	"github.com/impatience-race/impatience/internal/rooms"
	"github.com/impatience-race/impatience/internal/store"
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
	Log          *slog.Logger
}

// DefaultConfig returns the documented defaults.
func DefaultConfig() Config {
	return Config{Countdown: 5 * time.Second, AddressLimit: 200, MessageRate: 30, MaxWatchers: 2000, Log: slog.Default()}
}

// Server is an [http.Handler] for the whole site.
type Server struct {
	http.Handler
	config Config
	log    *slog.Logger

	store   store.Store
	players *player.Service
	rooms   *rooms.Service
	referee *referee.Referee
	hubs    *hub.Hubs
	feed    feed.Feed

	limits  *addressLimits
	sockets sockets

	stopDealing context.CancelFunc
	dealing     sync.WaitGroup
}

// New starts a node on st. Close it before closing st.
func New(st store.Store, config Config) *Server {
	leases, deals, advice := presence.New(st), dealer.NewPool(), advisor.New()
	s := &Server{
		config:  config,
		log:     config.Log,
		store:   st,
		players: player.NewService(st),
		rooms:   rooms.NewService(st, leases, deals, advice, config.Countdown),
		limits:  newAddressLimits(config.AddressLimit),
	}
	s.referee = referee.Start(st, advice, s.rooms.Conclude, s.log)
	s.hubs = hub.New(hub.Services{
		Store:   st,
		Leases:  leases,
		Players: s.players,
		Rooms:   s.rooms,
		Referee: s.referee,
		Log:     s.log,
	}, config.MaxWatchers)
	s.Handler = s.routes()

	ctx, stop := context.WithCancel(context.Background())
	s.stopDealing = stop
	s.dealing.Go(func() { deals.Run(ctx) })
	return s
}

// Drain turns the node unready and tells its clients to reconnect, which they
// can do on any node. It returns once their sockets have closed.
func (s *Server) Drain() { s.sockets.drain() }

// Close drains the node and stops its background work.
func (s *Server) Close() {
	s.Drain()
	s.hubs.Close()
	s.feed.Wait()
	s.referee.Close()
	s.stopDealing()
	s.dealing.Wait()
}
