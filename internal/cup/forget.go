package cup

import (
	"context"
	"errors"
	"time"

	"github.com/impatience-race/impatience/internal/cup/rules"
	"github.com/impatience-race/impatience/internal/store/keys"
	"github.com/impatience-race/impatience/internal/store/retention"
)

// forgetBatch is how many cups a deleted player is taken out of at each call.
const forgetBatch = 50

var errMoreToForget = errors.New("more cups are left")

// Forget takes a deleted player out of their cups. It is idempotent, and fails while any are left.
func (s *Service) Forget(ctx context.Context, playerID string) error {
	listed, size, err := s.store.Range(ctx, keys.PlayerCups+playerID, 0, forgetBatch)
	if err != nil {
		return err
	}
	for _, id := range members(listed) {
		if err := s.forgetIn(ctx, id, playerID); err != nil && !errors.Is(err, errNoCup) {
			return err
		}
		if err := s.store.RemoveRank(ctx, keys.PlayerCups+playerID, id, 0); err != nil {
			return err
		}
	}
	if size > len(listed) {
		return errMoreToForget
	}
	return nil
}

// forgetIn also lets the moves of the player's attempts expire, as those of their other games do.
func (s *Service) forgetIn(ctx context.Context, id, playerID string) error {
	c, err := s.act(ctx, id, func(c *rules.Cup, now time.Time) error {
		c.Forget(playerID, now)
		return nil
	})
	if err != nil || c.Settings.Pace == rules.Live || !c.HasRaced(playerID) {
		return err
	}
	table, err := s.count(ctx, c)
	if err != nil {
		return err
	}
	for _, cell := range table.Row(playerID).Cells {
		if cell.Run != nil {
			err = errors.Join(err, retention.Release(ctx, s.store, cell.Run.RaceID, holder(id)))
		}
	}
	return err
}
