package rooms

import (
	"context"
	"errors"
	"reflect"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/bot"
	"github.com/impatience-race/impatience/internal/lobby"
	"github.com/impatience-race/impatience/internal/presence"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/match"
)

// Change is an edit to a room. It runs again, on a fresh copy, whenever another
// writer gets in first.
type Change func(room *lobby.Room, now time.Time) error

// Update applies change to a room, along with whatever has fallen due, and
// returns the room as it then is. It writes only if something is different.
func (s *Service) Update(ctx context.Context, code string, change Change) (*lobby.Room, error) {
	return s.UpdateBy(ctx, "", code, change)
}

// UpdateBy is Update for a subscriber to the room, who signs the notice so as to know it for their own.
func (s *Service) UpdateBy(ctx context.Context, by, code string, change Change) (*lobby.Room, error) {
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
		s.announce(ctx, by, before, &room)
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
