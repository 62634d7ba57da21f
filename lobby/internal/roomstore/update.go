package roomstore

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/impatience-race/impatience/engine"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/lobby/internal/presence"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/match"
)

// Change is an edit to a room. It runs again, on a fresh copy, whenever another
// writer gets in first.
type Change func(room *rooms.Room, now time.Time) error

// Update applies change to a room, along with whatever has fallen due, and
// returns the room as it then is. It writes only if something is different.
func (s *Store) Update(ctx context.Context, code string, change Change) (*rooms.Room, error) {
	return s.UpdateBy(ctx, "", code, change)
}

// UpdateBy is Update for a subscriber to the room, who signs the notice so as to know it for their own.
func (s *Store) UpdateBy(ctx context.Context, by, code string, change Change) (*rooms.Room, error) {
	leases := s.leases.Snapshot(ctx)
	var before *rooms.Room // nil if there is nothing to write
	room, _, err := s.rooms.Update(ctx, code, func(room *rooms.Room, exists bool) error {
		if !exists {
			return ErrNoRoom
		}
		before = room.Clone()
		if err := s.advance(ctx, room, leases, change); err != nil {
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

func (s *Store) advance(ctx context.Context, room *rooms.Room, leases presence.Snapshot, change Change) error {
	now := s.store.Now()
	room.DisconnectDeadNodes(func(node string, aliveAt time.Time) bool {
		return node != s.leases.Node() && leases.Dead(node, aliveAt)
	}, now)
	room.Normalize(now)
	if err := change(room, now); err != nil {
		return err
	}
	room.Normalize(now)
	if room.CallRacers(now) {
		return s.begin(ctx, room, now)
	}
	return nil
}

// begin deals the next race and starts its countdown.
func (s *Store) begin(ctx context.Context, room *rooms.Room, now time.Time) error {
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
		deal = rooms.Deal{Code: picked.Code(), Difficulty: room.Settings.Difficulty}
	}
	if room.NeedsFillers(now) {
		bots, err := s.referee.NewFillers(room.Names())
		if err != nil {
			return err
		}
		room.AddFillers(bots)
	}
	startsAt := s.store.Now().Add(room.CountdownLength(s.countdown, now))
	room.Begin(uuid.NewString(), game, deal, now, startsAt)
	return nil
}

// MarkAbsent marks the racers who never saw a race, in a result that is about to be
// written. If its room has gone or cannot be read, everyone counts as present.
func (s *Store) MarkAbsent(ctx context.Context, result *match.Result) error {
	if !slices.ContainsFunc(result.Standings, rooms.MayBeAbsent) {
		return nil
	}
	// Not GetMany, which would count the players of a node that has just died as long gone.
	found, err := s.rooms.GetReadable(ctx, []string{result.Spec.Room}, func(_ string, err error) { s.telemetry.Skipped(err) })
	for _, room := range found {
		room.MarkAbsent(result)
	}
	return err
}

// Conclude takes a race's room to its results, if the room still exists. Nothing
// else does so.
func (s *Store) Conclude(ctx context.Context, result match.Result) error {
	_, err := s.Update(ctx, result.Spec.Room, func(room *rooms.Room, _ time.Time) error {
		room.Conclude(result)
		return nil
	})
	if errors.Is(err, ErrNoRoom) {
		return nil
	}
	return err
}
