package lobby

import (
	"context"
	"time"

	"github.com/impatience-race/impatience/internal/player"
	"github.com/impatience-race/impatience/internal/protocol/refusal"
	"github.com/impatience-race/impatience/internal/protocol/wire"
	"github.com/impatience-race/impatience/lobby/internal/rooms"
)

// TakeSeat makes a player ready for the next race of a public room, ahead of their connection.
// For one who is learning the game, the start is held for the guide as well.
func (s *Service) TakeSeat(ctx context.Context, p player.Player, typed string, learning bool) (wire.Room, error) {
	code, err := rooms.ParseCode(typed)
	if err != nil {
		return wire.Room{}, err
	}
	return s.show(s.rooms.Update(ctx, code, func(room *rooms.Room, now time.Time) error {
		if !room.Settings.Public {
			return refusal.New(refusal.Forbidden, "That room is not public. Join it by its link.")
		}
		if room.Expects(p.ID, now) {
			return nil
		}
		if err := room.Reserve(p.ID, p.Name, now); err != nil {
			return err
		}
		if learning {
			room.AwaitLearner(p.ID, now)
		}
		return nil
	}))
}

// WarmUp opens a race against bots for a player who is waiting for a room's race to end.
func (s *Service) WarmUp(ctx context.Context, p player.Player, typed string) (wire.Room, error) {
	awaited, err := s.find(ctx, typed)
	if err != nil {
		return wire.Room{}, err
	}
	if m := awaited.Member(p.ID); m == nil || !m.Queued {
		return wire.Room{}, refusal.New(refusal.WrongPhase, "A warm-up is for someone who is ready and waiting for a race to end.")
	}
	bots, err := s.referee.NewFillers([]string{p.Name})
	if err != nil {
		return wire.Room{}, err
	}
	settings := rooms.DefaultSettings(awaited.Settings.Game, false)
	settings.Difficulty = awaited.Settings.Difficulty
	return s.show(s.rooms.CreateUnlisted(ctx, p, settings, func(room *rooms.Room) { room.MakeWarmUp(bots, room.CreatedAt) }))
}
