package lobby

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/player/usertext"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/internal/store"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/lobby/internal/roomstore"
	"github.com/impatience-race/impatience/lobby/internal/view"
)

const (
	// maxVisited bounds a player's list of rooms.
	maxVisited = 20
	// visitPrecision spares a write for each reconnection to the latest room.
	visitPrecision = time.Hour
)

// visit is an entry in a player's list of the rooms that they can come back to, which
// has the latest first.
type visit struct {
	Code string `json:"code"`
	// CreatedAt is the room's. It tells it from a later room with the same code.
	CreatedAt time.Time `json:"createdAt"`
	At        time.Time `json:"at"`
}

func (v visit) isTo(room *rooms.Room) bool {
	return v.Code == room.Code && v.CreatedAt.Equal(room.CreatedAt)
}

// MyRooms returns the rooms with an owner that the player has made or been a member of,
// and may still enter, the latest visited first.
func (s *Service) MyRooms(ctx context.Context, playerID string) ([]wire.Room, error) {
	_, list, err := s.visitedRooms(ctx, playerID)
	if err != nil {
		return nil, err
	}
	list = slices.DeleteFunc(list, func(room *rooms.Room) bool { return slices.Contains(room.Kicked, playerID) || room.Cup.Over() })
	// A room follows its owner's account only while someone is in it.
	owners, err := s.players.Statuses(ctx, wire.Each(list, func(room *rooms.Room) string { return room.OwnerID }))
	for _, room := range list {
		if owner, known := owners[room.OwnerID]; known && room.Owned() {
			room.FollowAccount(room.OwnerID, owner, s.store.Now())
		}
	}
	return view.Rooms(list, s.store.Now()), err
}

// Visits returns the player's list of rooms as it is stored, for their download.
func (s *Service) Visits(ctx context.Context, playerID string) ([]wire.Visit, error) {
	visits, list, err := s.visitedRooms(ctx, playerID)
	return wire.Each(visits, func(v visit) wire.Visit {
		return wire.Visit{Code: v.Code, Owner: v.isOwnedBy(playerID, list), VisitedAt: v.At.UnixMilli()}
	}), err
}

func (v visit) isOwnedBy(playerID string, list []*rooms.Room) bool {
	return slices.ContainsFunc(list, func(room *rooms.Room) bool { return v.isTo(room) && room.OwnerID == playerID })
}

// ForgetRoom takes a room off the player's list. If they own it, it passes to its next host.
func (s *Service) ForgetRoom(ctx context.Context, playerID, typedCode string) error {
	code, err := rooms.ParseCode(typedCode)
	if err != nil {
		return err
	}
	_, err = s.rooms.Update(ctx, code, func(room *rooms.Room, now time.Time) error { return room.GiveUp(playerID, now) })
	if err != nil && !errors.Is(err, roomstore.ErrNoRoom) {
		return err
	}
	_, _, err = s.visits.Update(ctx, playerID, func(visits *[]visit, exists bool) error {
		if !exists {
			return store.ErrUnchanged
		}
		*visits = slices.DeleteFunc(*visits, func(v visit) bool { return v.Code == code })
		return nil
	})
	return err
}

// noteVisit puts a room first in the player's list, if it is one to come back to. It is best
// effort: the room works without it, and the next visit tries again.
func (s *Service) noteVisit(ctx context.Context, playerID string, room *rooms.Room) {
	if room.Ownerless || room.Traits().Solo {
		return
	}
	_, _, err := s.visits.Update(ctx, playerID, func(visits *[]visit, _ bool) (err error) {
		now := s.store.Now()
		if len(*visits) > 0 && (*visits)[0].isTo(room) && now.Sub((*visits)[0].At) < visitPrecision {
			return store.ErrUnchanged
		}
		earlier := slices.DeleteFunc(*visits, func(v visit) bool { return v.Code == room.Code })
		if len(earlier) >= maxVisited {
			earlier, err = s.trimVisits(ctx, playerID, earlier)
		}
		*visits = slices.Insert(earlier, 0, visit{Code: room.Code, CreatedAt: room.CreatedAt, At: now})
		return err
	})
	s.telemetry.Failure("cannot add to a player's rooms", err, "player", playerID, "room", room.Code)
}

// trimVisits makes space in a full list. It drops the rooms that have expired, or else the
// oldest that is someone else's, or else the oldest.
func (s *Service) trimVisits(ctx context.Context, playerID string, visits []visit) ([]visit, error) {
	list, err := s.roomsOf(ctx, visits)
	if err != nil {
		return nil, err
	}
	if len(list) < len(visits) {
		return slices.DeleteFunc(visits, func(v visit) bool { return !slices.ContainsFunc(list, v.isTo) }), nil
	}
	for i, v := range slices.Backward(visits) {
		if !v.isOwnedBy(playerID, list) {
			return slices.Delete(visits, i, i+1), nil
		}
	}
	return visits[:maxVisited-1], nil
}

// EraseVisits takes a deleted player out of their rooms and those rooms' chat, and erases the list.
func (s *Service) EraseVisits(ctx context.Context, playerID string) error {
	_, list, err := s.visitedRooms(ctx, playerID)
	if err != nil {
		return err
	}
	for _, room := range list {
		_, err := s.rooms.Update(ctx, room.Code, func(room *rooms.Room, now time.Time) error {
			room.FollowAccount(playerID, player.Status{Name: usertext.DeletedName, Removed: true}, now)
			return nil
		})
		if err != nil && !errors.Is(err, roomstore.ErrNoRoom) {
			return err
		}
		err = s.rooms.EditChat(ctx, room.Code, func(line *roomstore.ChatLine) {
			if line.PlayerID == playerID {
				line.Erase()
			}
		})
		if err != nil {
			return err
		}
	}
	_, version, err := s.visits.Get(ctx, playerID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	return s.visits.Delete(ctx, playerID, version)
}

// visitedRooms returns the player's list, and those of its rooms that still exist.
func (s *Service) visitedRooms(ctx context.Context, playerID string) ([]visit, []*rooms.Room, error) {
	visits, _, err := s.visits.Get(ctx, playerID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, nil, err
	}
	list, err := s.roomsOf(ctx, visits)
	return visits, list, err
}

func (s *Service) roomsOf(ctx context.Context, visits []visit) ([]*rooms.Room, error) {
	list, err := s.rooms.GetMany(ctx, wire.Each(visits, func(v visit) string { return v.Code }))
	return slices.DeleteFunc(list, func(room *rooms.Room) bool {
		return !slices.ContainsFunc(visits, func(v visit) bool { return v.isTo(room) })
	}), err
}
