package roomstore

import (
	"context"
	"errors"
	"time"

	"github.com/impatience-race/impatience/lobby/internal/rooms"
	"github.com/impatience-race/impatience/match"
)

// Amend gives a race's room, if it still exists, a result that a moderator has changed.
func (s *Store) Amend(ctx context.Context, result match.Result) error {
	_, err := s.Update(ctx, result.Spec.Room, func(room *rooms.Room, _ time.Time) error {
		room.Amend(result)
		return nil
	})
	if errors.Is(err, ErrNoRoom) {
		return nil
	}
	return err
}
