// Package lobby is where players get into races: rooms, the public directory, quick
// match, and rooms for one. It is all that the server knows of rooms.
//
// This package finds or makes a player's room. The rules of a room are in
// internal/rooms, its storage in internal/roomstore, and its sockets in internal/hub.
//
// [New] takes this module's internal types, so other modules cannot use the package.
package lobby

import (
	"context"
	"slices"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/impatience-race/impatience/internal/deal/pool"
	"github.com/impatience-race/impatience/internal/deal/sealed"
	"github.com/impatience-race/impatience/internal/deal/solverqueue"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/outbox"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/replay"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/lobby/internal/choices"
	"github.com/impatience-race/impatience/lobby/internal/hub"
	"github.com/impatience-race/impatience/lobby/internal/presence"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/lobby/internal/roomstore"
	"github.com/impatience-race/impatience/lobby/internal/view"
	"github.com/impatience-race/impatience/match"
	"github.com/impatience-race/impatience/match/referee"
)

// Config is what a Service works with.
type Config struct {
	Store   store.Store
	Players *player.Service
	Boards  *leaderboard.Service
	Referee *referee.Referee
	Replays *replay.Service
	Solver  *solverqueue.Queue
	Deals   *pool.Pool
	Online  Roster
	// EitherBlocks reports whether a player blocks, or is blocked by, any of others.
	EitherBlocks func(ctx context.Context, playerID string, others ...string) (bool, error)
	CrowdPacer   *outbox.Pacer
	Telemetry    *telemetry.Telemetry

	// EnterCup enters a player who is about to take a seat in a cup's room. It must be idempotent.
	EnterCup func(ctx context.Context, cupID string, p player.Player) error
	// CupChanged is told when a cup's room has begun or passed a round.
	CupChanged  func(ctx context.Context, cupID string) error
	SealedUntil sealed.Cups

	Countdown   time.Duration
	MaxWatchers int // in one room, on this node
}

// Service is one node's way into every room.
type Service struct {
	store        store.Store
	players      *player.Service
	telemetry    *telemetry.Telemetry
	boards       *leaderboard.Service
	referee      *referee.Referee
	replays      *replay.Service
	dealer       *sealed.Dealer
	choices      choices.Resolver
	rooms        *roomstore.Store
	online       Roster
	eitherBlocks func(ctx context.Context, playerID string, others ...string) (bool, error)
	hubs         *hub.Registry
	finding      singleflight.Group
	claims       store.Table[string] // quick match's
	solo         store.Table[soloRecord]
	visits       store.Table[[]visit]
	cupAttempts  store.Table[[]spentAttempt]
}

// New returns a Service. The caller runs [Service.Run].
func New(c Config) *Service {
	leases, dealer := presence.New(c.Store), sealed.NewDealer(c.Store, c.Solver, c.SealedUntil)
	attemptsKeptFor := func(spent *[]spentAttempt) time.Duration { return untilLastCloses(*spent, c.Store.Now()) }
	s := &Service{
		store:        c.Store,
		players:      c.Players,
		telemetry:    c.Telemetry,
		boards:       c.Boards,
		referee:      c.Referee,
		replays:      c.Replays,
		online:       c.Online,
		eitherBlocks: c.EitherBlocks,
		dealer:       dealer,
		choices:      choices.Resolver{Solver: c.Solver, Dealer: dealer},
		claims:       store.Table[string]{Records: c.Store, Format: keys.QuickMatch, TTL: claimTerm},
		solo:         store.Table[soloRecord]{Records: c.Store, Format: keys.Solo},
		visits:       store.Table[[]visit]{Records: c.Store, Format: keys.Visited},
		cupAttempts:  store.Table[[]spentAttempt]{Records: c.Store, Format: keys.Attempts, TTL: time.Hour, Extra: attemptsKeptFor},
	}
	s.rooms = roomstore.New(roomstore.Config{
		Store:      c.Store,
		Leases:     leases,
		Deals:      c.Deals,
		Referee:    c.Referee,
		Telemetry:  c.Telemetry,
		Countdown:  c.Countdown,
		CupChanged: c.CupChanged,
	})
	s.hubs = hub.NewRegistry(hub.Config{
		Store:       c.Store,
		Leases:      leases,
		Players:     c.Players,
		Rooms:       s.rooms,
		Referee:     c.Referee,
		Choices:     s.choices,
		CrowdPacer:  c.CrowdPacer,
		Telemetry:   c.Telemetry,
		MaxWatchers: c.MaxWatchers,

		AdmitSoloRace: s.admitSoloRace,
		EnterCup:      c.EnterCup,
	})
	return s
}

// Run applies bans, deletions and renames to open rooms, until ctx ends.
func (s *Service) Run(ctx context.Context) { s.hubs.Run(ctx) }

// Close stops the rooms' goroutines. Every client must have left.
func (s *Service) Close() { s.hubs.Close() }

// Create makes a room with host as its owner.
func (s *Service) Create(ctx context.Context, host player.Player, c wire.Choices) (wire.Room, error) {
	settings, err := s.choices.ForNewRoom(ctx, c)
	if err != nil {
		return wire.Room{}, err
	}
	room, err := s.rooms.Create(ctx, host, settings)
	if err == nil {
		s.noteVisit(ctx, host.ID, room)
	}
	return s.show(room, err)
}

// Get returns the room with a code, which may be as a person typed it.
func (s *Service) Get(ctx context.Context, code string) (wire.Room, error) {
	room, err := s.find(ctx, code)
	if err != nil {
		return wire.Room{}, err
	}
	return s.show(s.withTakedowns(ctx, room, slices.Compact(slices.Sorted(room.People))))
}

// Removed returns those who have been kicked from a room, latest first, to whoever may readmit them.
func (s *Service) Removed(ctx context.Context, code, askerID string) ([]player.Player, error) {
	room, err := s.find(ctx, code)
	if err != nil {
		return nil, err
	}
	if !room.InCharge(askerID) {
		return nil, refusal.New(refusal.Forbidden, "Only the room's owner can see who has been removed.")
	}
	nameOf, err := s.players.Names(ctx, room.Kicked)
	removed := wire.Each(room.Kicked, func(id string) player.Player { return player.Player{ID: id, Name: nameOf(id)} })
	slices.Reverse(removed)
	return removed, err
}

// MarkAbsent marks the racers who never saw a race, in a result that is about to be rated and written.
func (s *Service) MarkAbsent(ctx context.Context, result *match.Result) error {
	return s.rooms.MarkAbsent(ctx, result)
}

// Conclude takes a finished race's room to its results. It is idempotent.
func (s *Service) Conclude(ctx context.Context, result match.Result) error {
	return s.rooms.Conclude(ctx, result)
}

func (s *Service) find(ctx context.Context, typed string) (*rooms.Room, error) {
	code, err := rooms.ParseCode(typed)
	if err != nil {
		return nil, err
	}
	return s.rooms.Get(ctx, code)
}

// show converts the answer of a call that returns a room.
func (s *Service) show(room *rooms.Room, err error) (wire.Room, error) {
	if err != nil {
		return wire.Room{}, err
	}
	return view.Room(room, s.store.Now()), nil
}
