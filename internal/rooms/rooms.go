// Package rooms keeps rooms in the store. Every change is the same four steps:
// load, apply one of package lobby's rules, save by compare-and-set, announce.
// It also holds the public directory, quick match and chat.
package rooms

import (
	"context"
	"errors"
	"time"

	"github.com/impatience-race/impatience/internal/deal/pool"
	"github.com/impatience-race/impatience/internal/deal/solverqueue"
	"github.com/impatience-race/impatience/internal/lobby"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/presence"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/stats/leaderboard"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
)

// life is how long a room outlives its last change.
const life = 24 * time.Hour

// ErrNoRoom is the refusal for a well-formed code that names no room.
var ErrNoRoom = refusal.New(refusal.NotFound, "There is no room with that code. A room is kept for 24 hours after its last use.")

// Config is what the service works with.
type Config struct {
	Store     store.Store
	Leases    *presence.Leases
	Deals     *pool.Pool
	Advisor   *solverqueue.Advisor
	Boards    *leaderboard.Service
	Countdown time.Duration
}

// Service reads and changes rooms.
type Service struct {
	store     store.Store
	leases    *presence.Leases
	deals     *pool.Pool
	advisor   *solverqueue.Advisor
	boards    *leaderboard.Service
	countdown time.Duration

	rooms  store.Table[lobby.Room]
	chats  store.Table[[]ChatLine]
	claims store.Table[string]
}

// NewService returns the rooms kept in c.Store.
func NewService(c Config) *Service {
	untilRaceEnds := func(room *lobby.Room) time.Duration {
		if now := c.Store.Now(); room.Unfinished(now) {
			return room.Race.EndsAt.Sub(now)
		}
		return 0
	}
	return &Service{
		store:     c.Store,
		leases:    c.Leases,
		deals:     c.Deals,
		advisor:   c.Advisor,
		boards:    c.Boards,
		countdown: c.Countdown,
		rooms:     store.Table[lobby.Room]{Records: c.Store, Prefix: keys.Room, TTL: life, Extra: untilRaceEnds, Memo: store.NewMemo((*lobby.Room).Clone)},
		chats:     store.Table[[]ChatLine]{Records: c.Store, Prefix: "chat/", TTL: life},
		claims:    store.Table[string]{Records: c.Store, Prefix: "quick/", TTL: claimTerm},
	}
}

// Create makes a room with host as its founder.
func (s *Service) Create(ctx context.Context, host player.Player, choices Choices) (*lobby.Room, error) {
	settings, err := s.Settings(ctx, choices)
	if err != nil {
		return nil, err
	}
	room, _, err := s.insert(ctx, host, settings, nil)
	if err != nil {
		return nil, err
	}
	s.announce(ctx, "", &lobby.Room{}, room)
	return room, nil
}

// CreateUnlisted makes a room that prepare has made ready for a special use.
func (s *Service) CreateUnlisted(ctx context.Context, host player.Player, settings lobby.Settings, prepare func(*lobby.Room)) (*lobby.Room, error) {
	room, _, err := s.insert(ctx, host, settings, prepare)
	return room, err
}

// insert stores a new room under a code that is free. prepare may be nil.
func (s *Service) insert(ctx context.Context, host player.Player, settings lobby.Settings, prepare func(*lobby.Room)) (*lobby.Room, store.Version, error) {
	for {
		room, err := lobby.New(lobby.NewCode(), settings, host.ID, host.Name, s.store.Now())
		if err != nil {
			return nil, 0, err
		}
		if prepare != nil {
			prepare(room)
		}
		version, err := s.rooms.Put(ctx, room.Code, *room, 0)
		if !errors.Is(err, store.ErrConflict) {
			return room, version, err
		}
	}
}

// Get returns a room as it stands, without changing it.
func (s *Service) Get(ctx context.Context, code string) (*lobby.Room, error) {
	room, _, err := s.rooms.Get(ctx, code)
	if errors.Is(err, store.ErrNotFound) {
		return nil, ErrNoRoom
	}
	if err != nil {
		return nil, err
	}
	s.glance(&room, s.leases.Census(ctx))
	return &room, nil
}

// GetMany returns the rooms that exist among codes, in that order, without changing them.
func (s *Service) GetMany(ctx context.Context, codes []string) ([]*lobby.Room, error) {
	stored, err := s.rooms.GetMany(ctx, codes)
	if err != nil || len(stored) == 0 {
		return nil, err
	}
	census := s.leases.Census(ctx)
	var found []*lobby.Room
	for _, code := range codes {
		if room, ok := stored[code]; ok {
			s.glance(&room, census)
			found = append(found, &room)
		}
	}
	return found, nil
}

// glance brings a copy of a room up to date for someone who only looks. It may
// have had no live node to do that, so a dead node's players count as long gone.
func (s *Service) glance(room *lobby.Room, census presence.Census) {
	now := s.store.Now()
	room.Lapse(census.Dead, now.Add(-time.Minute))
	room.Settle(now)
}
