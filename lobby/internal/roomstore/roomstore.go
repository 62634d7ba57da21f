// Package roomstore keeps rooms in the store. Every change is the same four steps:
// load, apply one of package rooms' rules, save by compare-and-set, announce.
// It also keeps the public directory and each room's chat.
package roomstore

import (
	"context"
	"errors"
	"time"

	"github.com/impatience-race/impatience/internal/deal/pool"
	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/telemetry"
	"github.com/impatience-race/impatience/lobby/internal/presence"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/match/referee"
)

// chatTTL is how long a room's chat outlives its last line.
const chatTTL = 24 * time.Hour

// ErrNoRoom is the refusal for a well-formed code that names no room.
var ErrNoRoom = refusal.New(refusal.NotFound, "There is no room with that code. A room is kept for 30 days after its last use, or for a day if it was a quick match or a game for one.")

// Config is what a Store works with.
type Config struct {
	Store     store.Store
	Leases    *presence.Leases
	Deals     *pool.Pool
	Referee   *referee.Referee
	Telemetry *telemetry.Telemetry
	Countdown time.Duration
	// CupChanged is told when a cup's room has begun or passed a round.
	CupChanged func(ctx context.Context, cupID string) error
}

// Store reads and changes rooms.
type Store struct {
	store      store.Store
	leases     *presence.Leases
	deals      *pool.Pool
	referee    *referee.Referee
	telemetry  *telemetry.Telemetry
	countdown  time.Duration
	cupChanged func(ctx context.Context, cupID string) error

	rooms   store.Table[rooms.Room]
	chats   store.Table[[]ChatLine]
	listing listing
}

// New returns the rooms kept in c.Store.
func New(c Config) *Store {
	keptFor := func(room *rooms.Room) time.Duration { return room.KeptFor(c.Store.Now()) }
	return &Store{
		store:      c.Store,
		leases:     c.Leases,
		deals:      c.Deals,
		referee:    c.Referee,
		telemetry:  c.Telemetry,
		countdown:  c.Countdown,
		cupChanged: c.CupChanged,
		rooms: store.Table[rooms.Room]{
			Records: c.Store, Format: keys.Room, Extra: keptFor, Cache: store.NewCache((*rooms.Room).Clone),
		},
		listing: listing{lock: make(chan struct{}, 1)},
		chats:   store.Table[[]ChatLine]{Records: c.Store, Format: keys.Chat, TTL: chatTTL},
	}
}

// Create makes a room with host as its owner, and lists it if it is public.
func (s *Store) Create(ctx context.Context, host player.Player, settings rooms.Settings) (*rooms.Room, error) {
	room, err := s.CreateUnlisted(ctx, host, settings, nil)
	if err != nil {
		return nil, err
	}
	s.announce(ctx, "", &rooms.Room{}, room)
	return room, nil
}

// CreateUnlisted makes a room that nobody hears of until its next change. prepare,
// if it is not nil, edits the room before it is stored.
func (s *Store) CreateUnlisted(ctx context.Context, host player.Player, settings rooms.Settings, prepare func(*rooms.Room)) (*rooms.Room, error) {
	for {
		room, err := rooms.New(rooms.NewCode(), settings, host.ID, host.Name, s.store.Now())
		if err != nil {
			return nil, err
		}
		if prepare != nil {
			prepare(room)
		}
		if _, err := s.rooms.Put(ctx, room.Code, *room, 0); !errors.Is(err, store.ErrConflict) {
			return room, err
		}
	}
}

// Discard deletes a room whose code nobody has been given.
func (s *Store) Discard(ctx context.Context, code string) error {
	_, version, err := s.rooms.Get(ctx, code)
	if err != nil {
		return err
	}
	return s.rooms.Delete(ctx, code, version)
}

// Get returns a room as it stands, without changing it.
func (s *Store) Get(ctx context.Context, code string) (*rooms.Room, error) {
	room, _, err := s.rooms.Get(ctx, code)
	if errors.Is(err, store.ErrNotFound) {
		return nil, ErrNoRoom
	}
	if err != nil {
		return nil, err
	}
	s.refreshForReading(&room, s.leases.Snapshot(ctx))
	return &room, nil
}

// GetMany is Get for those of codes that exist and can be read, in that order.
func (s *Store) GetMany(ctx context.Context, codes []string) ([]*rooms.Room, error) {
	return s.getMany(ctx, codes, func(string) {})
}

func (s *Store) getMany(ctx context.Context, codes []string, unreadable func(code string)) ([]*rooms.Room, error) {
	stored, err := s.rooms.GetReadable(ctx, codes, func(code string, err error) {
		s.telemetry.Skipped(err)
		unreadable(code)
	})
	if err != nil || len(stored) == 0 {
		return nil, err
	}
	leases := s.leases.Snapshot(ctx)
	var found []*rooms.Room
	for _, code := range codes {
		if room, ok := stored[code]; ok {
			s.refreshForReading(&room, leases)
			found = append(found, &room)
		}
	}
	return found, nil
}

// refreshForReading brings a copy of a room up to date. The stored room may have had
// no live node to do that, so a dead node's players count as long gone.
func (s *Store) refreshForReading(room *rooms.Room, leases presence.Snapshot) {
	now := s.store.Now()
	room.DisconnectDeadNodes(leases.Dead, now.Add(-time.Minute))
	room.Normalize(now)
}
