// Package server serves the product over HTTP and WebSockets: it parses requests,
// applies limits, calls a service and encodes the answer. No other part of a node
// knows either protocol.
package server

import (
	"net/http"
	"net/netip"
	"net/url"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/impatience-race/impatience/internal/backup/schedule"
	"github.com/impatience-race/impatience/internal/cup"
	"github.com/impatience-race/impatience/internal/fairplay"
	"github.com/impatience-race/impatience/internal/moderation"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/internal/replay"
	"github.com/impatience-race/impatience/internal/screen"
	"github.com/impatience-race/impatience/internal/server/joincode"
	"github.com/impatience-race/impatience/internal/server/livetopic"
	"github.com/impatience-race/impatience/internal/server/site"
	"github.com/impatience-race/impatience/internal/social"
	"github.com/impatience-race/impatience/internal/stats"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/lobby"
)

// Config is what an operator decides about the transport.
type Config struct {
	// PublicURL is where players reach the site, if a request's own host will not do.
	// Its path has no slash at the end, and must pass [CheckRoot].
	PublicURL *url.URL
	Brand     site.Brand
	// LANURL is where the local network reaches this node. It goes into invites
	// made on this machine, whose "localhost" would be no use to a friend.
	LANURL *url.URL
	// TrustedProxies are the peers whose X-Forwarded-* headers are believed.
	TrustedProxies []netip.Prefix
	// AddressLimit is how many players, rooms and sockets one address may make at
	// once. Zero lifts the limit.
	AddressLimit int
	MessageRate  int // a second, on one socket
	// AdminToken opens the administration routes to the operator. With none, only moderators use them.
	AdminToken string
	// JoinCode, unless it is empty, makes the site private.
	JoinCode string
	// PrivateMetrics keeps /metrics off the site, for an operator who serves
	// [Server.Metrics] elsewhere.
	PrivateMetrics bool
}

// Services is what a Server serves.
type Services struct {
	Store      store.Store // for its clock, its health and the secret behind invites
	Players    *player.Service
	Lobby      *lobby.Service
	Cups       *cup.Service
	Screens    *screen.Service
	Stats      *stats.Service
	Social     *social.Service
	Replays    *replay.Service
	Moderation *moderation.Service
	FairPlay   *fairplay.Service
	Backups    *schedule.Schedule
	CrowdPacer *outbox.Pacer
	Telemetry  *telemetry.Telemetry
}

// Server is an [http.Handler] for the whole site.
type Server struct {
	http.Handler
	Services
	config Config

	joinCode     *joincode.Code // nil on a public site
	guesses      guessLimits
	topics       *livetopic.Topics
	admission    *admission
	workers      workers
	downloads    downloads
	encoded      encodedRaces
	limits       *addressLimits
	playerLimits playerLimits
	sockets      sockets
	stopWatching func() // for takedowns
}

// New returns a Server for the services.
func New(config Config, services Services) *Server {
	s := &Server{
		Services:  services,
		config:    config,
		topics:    livetopic.New(services.CrowdPacer, services.Telemetry),
		admission: newAdmission(),
		encoded:   newEncodedRaces(),
		limits:    newAddressLimits(config.AddressLimit),
	}
	if config.JoinCode != "" {
		s.joinCode = joincode.New(s.Store, config.JoinCode)
	}
	s.stopWatching = s.Players.OnTakedown(s.topics.Reread)
	s.Handler = underRoot(config.root(), s.routes())
	return s
}

// Metrics returns the handler that Prometheus scrapes.
func (s *Server) Metrics() http.Handler {
	return promhttp.HandlerFor(s.Telemetry.Registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4})
}

// Drain turns the node unready and tells its clients to reconnect, which they
// can do on any node. It returns once their sockets have closed.
func (s *Server) Drain() { s.sockets.drain() }

// Close drains the server and waits for its goroutines.
func (s *Server) Close() {
	s.Drain()
	s.stopWatching()
	s.topics.Wait()
}
