package lobby

import (
	"context"
	"slices"

	"github.com/impatience-race/impatience/lobby/internal/rooms"
)

// A room's record follows its people's accounts only while someone is connected, and then
// a moment late. These functions bring a copy up to date for showing.

// withTakedowns returns the room as it will be once it has followed the takedowns of those players.
// Other renames wait for a connection, as release d8655db's answers have it.
func (s *Service) withTakedowns(ctx context.Context, room *rooms.Room, playerIDs []string) (*rooms.Room, error) {
	accounts, err := s.players.Statuses(ctx, playerIDs)
	if err != nil {
		return nil, err
	}
	room = room.Clone()
	recent := s.players.RecentTakedowns()
	for id, account := range accounts {
		if account.Moderated || slices.Contains(recent, id) {
			room.FollowAccount(id, account, s.store.Now())
		}
	}
	return room, nil
}

// applyTakedowns replaces each room of list that shows someone who has just been taken down.
func (s *Service) applyTakedowns(ctx context.Context, list []*rooms.Room) (err error) {
	recent := s.players.RecentTakedowns()
	for i, room := range list {
		shown := slices.DeleteFunc(slices.Clone(recent), func(id string) bool { return !room.Shows(id) })
		if len(shown) == 0 {
			continue
		}
		if list[i], err = s.withTakedowns(ctx, room, shown); err != nil {
			return err
		}
	}
	return nil
}
