// Package rooms keeps rooms in the store. Every change is the same four steps:
// load, apply one of package lobby's rules, save by compare-and-set, announce.
// It also holds the public directory, quick match and chat.
package rooms

import (
	"context"
	"errors"
	"reflect"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/advisor"
	"github.com/impatience-race/impatience/internal/bot"
	"github.com/impatience-race/impatience/internal/dealer"
	"github.com/impatience-race/impatience/internal/keyspace"
	"github.com/impatience-race/impatience/internal/leaderboard"
	"github.com/impatience-race/impatience/internal/lobby"
	"github.com/impatience-race/impatience/internal/match"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/presence"
	"github.com/impatience-race/impatience/internal/refusal"
	"github.com/impatience-race/impatience/internal/store"
)

// retention is how long a room outlives its last change.
const retention = 24 * time.Hour

// ErrNoRoom is the refusal for a well-formed code that names no room.
var ErrNoRoom = refusal.New(refusal.NotFound, "There is no room with that code. A room is kept for 24 hours after its last use.")

// Config is what the service works with.
type Config struct {
	Store     store.Store
	Leases    *presence.Leases
	Deals     *dealer.Pool
	Advisor   *advisor.Advisor
	Boards    *leaderboard.Service
	Countdown time.Duration
}

// Service reads and changes rooms.
type Service struct {
	store     store.Store
	leases    *presence.Leases
	deals     *dealer.Pool
	advisor   *advisor.Advisor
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
		rooms:     store.Table[lobby.Room]{Records: c.Store, Prefix: keyspace.Room, TTL: retention, Extra: untilRaceEnds, Memo: store.NewMemo((*lobby.Room).Clone)},
		chats:     store.Table[[]ChatLine]{Records: c.Store, Prefix: "chat/", TTL: retention},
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
	s.announce(ctx, &lobby.Room{}, room)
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

// Change is an edit to a room. It runs again, on a fresh copy, whenever another
// writer gets in first.
type Change func(room *lobby.Room, now time.Time) error

// Update applies change to a room, along with whatever has fallen due, and
// returns the room as it then is. It writes only if something is different.
func (s *Service) Update(ctx context.Context, code string, change Change) (*lobby.Room, error) {
	census := s.leases.Census(ctx)
	var before *lobby.Room // nil if there is nothing to write
	room, _, err := s.rooms.Update(ctx, code, func(room *lobby.Room, exists bool) error {
		if !exists {
			return ErrNoRoom
		}
		before = room.Clone()
		if err := s.advance(ctx, room, census, change); err != nil {
			return err
		}
		if reflect.DeepEqual(before, room) {
			before = nil
			return store.ErrUnchanged
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if before != nil {
		s.announce(ctx, before, &room)
	}
	return &room, nil
}

func (s *Service) advance(ctx context.Context, room *lobby.Room, census presence.Census, change Change) error {
	now := s.store.Now()
	room.Lapse(func(node string, aliveAt time.Time) bool {
		return node != s.leases.Node() && census.Dead(node, aliveAt)
	}, now)
	room.Settle(now)
	if err := change(room, now); err != nil {
		return err
	}
	room.Settle(now)
	if at, ok := room.NextStart(now); ok && !at.After(now) {
		return s.begin(ctx, room, now)
	}
	return nil
}

// begin deals the next race and starts its countdown.
func (s *Service) begin(ctx context.Context, room *lobby.Room, now time.Time) error {
	game, err := engine.GameByID(room.Settings.Game)
	if err != nil {
		return err
	}
	deal := room.Settings.Deal
	if deal.Code == "" {
		picked, err := s.deals.Take(ctx, game, room.Settings.Difficulty)
		if err != nil {
			return err
		}
		deal = lobby.Deal{Code: picked.Code(), Difficulty: room.Settings.Difficulty}
	}
	if room.Lonely(now) {
		room.Fill([]match.Racer{NewBot(room, bot.Easy), NewBot(room, bot.Medium), NewBot(room, bot.Hard)})
	}
	startsAt := s.store.Now()
	if room.Format.Mode == match.Open {
		startsAt = startsAt.Add(s.countdown)
	}
	room.Begin(uuid.NewString(), game, deal, now, startsAt)
	return nil
}

// NewBot returns a bot whose name nobody in the room has.
func NewBot(room *lobby.Room, level bot.Level) match.Racer {
	taken := make([]string, len(room.Members))
	for i, m := range room.Members {
		taken[i] = m.Name
	}
	return match.Racer{ID: uuid.NewString(), Name: bot.Name(level, taken), Bot: string(level)}
}

// Conclude takes a race's room to its results, if the room still exists.
func (s *Service) Conclude(ctx context.Context, result match.Result) error {
	_, err := s.Update(ctx, result.Spec.Room, func(room *lobby.Room, _ time.Time) error {
		room.Conclude(result)
		return nil
	})
	if errors.Is(err, ErrNoRoom) {
		return nil
	}
	return err
}
